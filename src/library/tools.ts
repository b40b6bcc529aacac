import type { Database } from '@sqlite.org/sqlite-wasm';
import { Catalog } from './catalog';
import { Finder } from './finder';
import { Tables } from './tables';

export interface LibraryTools {
  catalog: Catalog;
  finder: Finder;
}

export function toolsOn(db: Database): LibraryTools {
  const tables = new Tables(db);
  return { catalog: new Catalog(tables), finder: new Finder(tables) };
}

type Calls = Pick<Catalog, keyof Catalog> & Pick<Finder, keyof Finder>;

/** Asks the library, wherever it runs. */
export type AskLibrary = <Name extends keyof Calls>(
  name: Name,
  ...given: Parameters<Calls[Name]>
) => Promise<ReturnType<Calls[Name]>>;

export function callOn({ catalog, finder }: LibraryTools, name: string, given: unknown[]): unknown {
  const owner = name in catalog ? catalog : finder;
  return (Reflect.get(owner, name) as (...all: unknown[]) => unknown).apply(owner, given);
}
