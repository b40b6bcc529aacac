import type { ItemKind, LibraryEntry } from './entry';
import type { Excerpt } from './words';

export interface LibraryQuery {
  search?: string;
  folder?: string;
  site?: string;
  kind?: ItemKind;
  /** By the system clock. */
  from?: number;
  to?: number;
  /** Only versions that are news beside an earlier one. */
  isChange?: boolean;
  count: number;
}

/** `id` grows with the time at which it was fetched. */
export interface Shelved extends LibraryEntry {
  id: number;
  hasText: boolean;
}

export interface Hit extends Shelved {
  versions: number;
  excerpt?: Excerpt;
}

export interface Found {
  hits: Hit[];
  hasMore: boolean;
}

export interface Shelves {
  /** The commonest first. */
  folders: string[];
  sites: string[];
  kinds: ItemKind[];
  items: number;
  bytes: number;
}

/** An item, a site, the text of all, or everything. */
export type Forgetting = { item: number } | { site: string } | { all: 'text' | 'entries' };
