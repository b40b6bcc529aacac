import type { ListIndex } from './core/links/list';
import type { Command } from './core/queue/commands';
import type { BatchOptions, ThrottleEvent } from './core/queue/records';
import type { Settings } from './core/settings';
import type { LinkFilter, LinkRow } from './core/view/link-rows';
import type { Overview, OverviewQuery } from './core/view/overview';

/** A list as it is handed over and stored. Its addresses stay in the Blob, and are read a chunk at a time. */
export interface PackedList {
  chunks: Blob;
  /** The byte at which each chunk ends. */
  ends: number[];
  index: ListIndex;
}

export interface Status extends Overview {
  /** Newest first. */
  events: ThrottleEvent[];
  storageWorks: boolean;
}

export interface RowsQuery {
  batch: number;
  from: number;
  count: number;
  filter?: LinkFilter;
}

/** Every message that a page can send to the worker: its name, its request and its reply. */
export interface Protocol {
  /** Answers with the batch's id once it is stored. */
  start: (request: { list: PackedList; options: BatchOptions }) => number;
  command: (request: Command) => void;
  /** Deletes the record of a batch that has ended; its files stay. */
  remove: (request: { batch: number }) => void;
  retryStorage: (request: undefined) => void;
  /** Applies the changes, if any, and answers with all settings. */
  settings: (request: Partial<Settings>) => Settings;
  /** Also asks for one `CHANGED` when the answer is out of date. */
  status: (request: OverviewQuery) => Status;
  rows: (request: RowsQuery) => { total: number; rows: LinkRow[] };
}

export type Name = keyof Protocol;
export type RequestOf<N extends Name> = Parameters<Protocol[N]>[0];
export type ReplyOf<N extends Name> = ReturnType<Protocol[N]>;

export interface Message<N extends Name = Name> {
  name: N;
  request: RequestOf<N>;
}

/** The one thing that the worker says unasked. */
export const CHANGED = 'changed';

export function packList(chunks: string[], index: ListIndex): PackedList {
  const encoder = new TextEncoder();
  const encoded = chunks.map((chunk) => encoder.encode(chunk));
  let end = 0;
  return { chunks: new Blob(encoded), ends: encoded.map(({ length }) => (end += length)), index };
}
