import browser, { type Downloads } from 'webextension-polyfill';
import { folderOfPath, nameOfPath, withSlashes } from '../../core/names/paths';

const slashed = (text: string): string => `/${withSlashes(text)}`.replace('//', '/');

/** The newest entry that the browser's list of downloads has for a file. */
export async function downloadOf(path: string): Promise<Downloads.DownloadItem | undefined> {
  const listed = await browser.downloads.search({
    query: [nameOfPath(path)],
    state: 'complete',
    orderBy: ['-startTime'],
  });
  return listed.find(({ filename }) => slashed(filename).endsWith(slashed(path)));
}

/** The browser can show only a file that is still in its list of downloads, so a neighbour may have to stand in. */
export async function showInFolder(path: string): Promise<'shown' | 'unlisted'> {
  const folderOf = (text: string): string => folderOfPath(slashed(text));
  const listed = await browser.downloads.search({ state: 'complete', limit: 0 });
  const shown =
    listed.find(({ filename }) => slashed(filename).endsWith(slashed(path))) ??
    listed.find(({ filename }) => path.includes('/') && folderOf(filename).endsWith(folderOf(path))) ??
    listed.find(({ filename }) => path.endsWith('/') && folderOf(filename).includes(folderOf(path)));
  if (shown) await browser.downloads.show(shown.id);
  else browser.downloads.showDefaultFolder();
  return shown ? 'shown' : 'unlisted';
}
