import { batch, effect, signal } from '@preact/signals';
import browser from 'webextension-polyfill';
import { SECOND } from '../../core/base/time';
import type { Command } from '../../core/queue/commands';
import type { OverviewQuery } from '../../core/view/overview';
import { ask, errorText } from '../../platform/messages/ask';
import { CHANGED, type Status } from '../../protocol';
import { t } from '../../words/catalog';

/** As in panel.css. */
export const IS_WIDE = innerWidth >= 820;
/** Beside a page, what has ended must not be pushed too far down. */
export const PAGE = { hosts: IS_WIDE ? 25 : 8, batches: 8 };

export const query = signal<OverviewQuery>(PAGE);
export const status = signal<Status | undefined>(undefined);
export const workerError = signal('');
/** The queue's time. Countdowns are computed from it here, so the worker can sleep through them. */
export const now = signal(Date.now());

let aheadMs = 0;
let asked = 0;

async function refresh(): Promise<void> {
  const nth = ++asked;
  try {
    const answer = await ask('status', query.value);
    if (nth !== asked) return;
    aheadMs = answer.now - Date.now();
    batch(() => {
      status.value = answer;
      now.value = answer.now;
      workerError.value = '';
    });
  } catch (error) {
    workerError.value = t('workerFailed', errorText(error));
  }
}

export function watch(): void {
  effect(() => void refresh());
  browser.runtime.onMessage.addListener((message: unknown) => void (message === CHANGED && refresh()));
  setInterval(() => (now.value = Date.now() + aheadMs), SECOND);
}

/** Shows what a request did without waiting for the next announcement. */
export function act(request: Promise<unknown>): void {
  request.then(refresh, (error: unknown) => (workerError.value = errorText(error)));
}

export const order = (command: Command): void => act(ask('command', command));
