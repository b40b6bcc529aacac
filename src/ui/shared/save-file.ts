import { safeName } from '../../core/names/safe';
import { blobUrl } from '../../platform/threads/blob-url';

/** Saves something that the user asked for into Downloads, by a link, whose name no other extension can undo. */
export function saveFile(contents: Blob | string, name: string): void {
  // The page's end frees the address.
  Object.assign(document.createElement('a'), { href: blobUrl(contents), download: safeName(name) }).click();
}
