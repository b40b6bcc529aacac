import browser from 'webextension-polyfill';
import { ListBuilder } from '../core/links/list';
import { defaultFolder } from '../core/names/folder';
import { packList } from '../protocol';
import type { Worker } from './wake';

const ARCHIVE_LINK = 'archiveLink';

export async function createMenus(): Promise<void> {
  await browser.contextMenus.removeAll();
  const title = browser.i18n.getMessage('menuArchiveLink');
  browser.contextMenus.create({
    id: ARCHIVE_LINK,
    title,
    contexts: ['link'],
    targetUrlPatterns: ['http://*/*', 'https://*/*'],
  });
}

export function answerMenus(ready: Promise<Worker>): void {
  browser.contextMenus.onClicked.addListener(({ menuItemId, linkUrl }) => {
    if (menuItemId === ARCHIVE_LINK && linkUrl) void ready.then((worker) => archive(worker, linkUrl));
  });
}

async function archive({ batches }: Worker, url: string): Promise<void> {
  const list = new ListBuilder();
  list.add(1, url);
  const { chunks, index, summary } = list.finish();
  await batches.add(packList(chunks, index), { folder: defaultFolder(summary.commonestHost), clicked: true });
}
