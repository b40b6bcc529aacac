import type { IDBPObjectStore, StoreNames } from 'idb';
import { foldCase, numbered } from '../../core/names/safe';
import type { Schema } from './schema';

type Claims = IDBPObjectStore<Schema, StoreNames<Schema>[], 'claims', 'readwrite'>;

/** Finds a path inside Downloads for `wanted` that no other file or folder has, letter case aside, and takes it. */
export async function claimPath(claims: Claims, batch: number, folder: string, wanted: string): Promise<string> {
  const parts = wanted.split('/');
  const name = parts.pop() ?? '';
  let prefix = folder && `${folder}/`;
  for (const part of parts) prefix = `${await claimFolder(claims, batch, prefix + part)}/`;
  return claimFile(claims, batch, prefix + name);
}

async function claimFolder(claims: Claims, batch: number, path: string): Promise<string> {
  const earlier = await claims.get(foldCase(path));
  if (earlier) return earlier.isFolder ? earlier.spelling : claimFolder(claims, batch, `${path}_`);
  await claims.put({ spelling: path, batch, count: 1, isFolder: true }, foldCase(path));
  return path;
}

async function claimFile(claims: Claims, batch: number, path: string): Promise<string> {
  const earlier = await claims.get(foldCase(path));
  // Whether an earlier batch's file is still there only the browser can tell, and it minds letter case.
  const free = !earlier || (earlier.batch !== batch && earlier.spelling === path && !earlier.isFolder);
  const count = free ? 1 : earlier.count + 1;
  await claims.put(free ? { spelling: path, batch, count } : { ...earlier, count }, foldCase(path));
  return free ? path : claimFile(claims, batch, numbered(path, count));
}
