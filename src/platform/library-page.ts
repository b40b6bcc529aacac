import { parseJson } from '../core/base/json';
import type { LibraryQuery } from '../core/library/query';
import { decodeName } from '../core/names/stated';

export const LIBRARY_PAGE = '/src/ui/library/index.html';

type Opening = Omit<LibraryQuery, 'count'>;

export const libraryAddress = (query: Opening): string =>
  `${LIBRARY_PAGE}#${encodeURIComponent(JSON.stringify(query))}`;

/** What a run of a source has found changed. `at` is when it began, by the system clock. */
export const changesAddress = (folder: string, at: number): string =>
  libraryAddress({ folder, from: Math.floor(at), isChange: true });

export const openingIn = (hash: string): Opening => (parseJson(decodeName(hash.slice(1))) as Opening | undefined) ?? {};
