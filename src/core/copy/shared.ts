// The parts that a site's pages share, each as one file. Its name tells its bytes, so it never changes under a page.
import { sha256 as hashed } from 'hash-wasm';
import { splitEnding } from '../names/endings';
import { urlName } from '../names/stated';

export const SHARED_FOLDER = '_parts';

export interface SharedFile {
  name: string;
  sha256: string;
  bytes: Uint8Array;
}

/** It needs no escape in an address, a sheet or a path. */
export function sharedName(url: string, sha256: string, extension: string): string {
  const words = splitEnding(urlName(url))[0]
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ['part'];
  return `${words.join('-').slice(0, 40)}-${sha256.slice(0, 12)}.${extension}`;
}

export async function sharedFile(url: string, extension: string, bytes: Uint8Array): Promise<SharedFile> {
  const sha256 = await hashed(bytes);
  return { name: sharedName(url, sha256, extension), sha256, bytes };
}
