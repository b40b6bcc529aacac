import browser from 'webextension-polyfill';
import type { Message, Name, ReplyOf, RequestOf } from '../../protocol';

/** Sends the worker a message, waking it if need be. */
export function ask<N extends Name>(name: N, request: RequestOf<N>): Promise<ReplyOf<N>> {
  return browser.runtime.sendMessage<Message<N>, ReplyOf<N>>({ name, request });
}

export const errorText = (error: unknown): string => (error instanceof Error ? error.message : String(error));
