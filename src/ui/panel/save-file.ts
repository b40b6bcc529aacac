import browser from 'webextension-polyfill';
import { safeName } from '../../core/names/safe';
import { blobUrl } from '../../platform/blob-urls';

/** Saves something that the user asked for into Downloads. The page's end frees the address. */
export async function saveFile(contents: Blob | string, name: string): Promise<void> {
  const url = blobUrl(contents);
  await browser.downloads.download({ url, filename: safeName(name), conflictAction: 'uniquify' });
}
