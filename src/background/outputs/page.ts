import browser from 'webextension-polyfill';
import { withoutSecrets } from '../../core/archive/mhtml';
import { hostOf } from '../../core/links/address';
import { defaultFolder } from '../../core/names/folder';
import { safeName } from '../../core/names/safe';
import { packId } from '../../core/queue/link-id';
import { capturePage } from '../../platform/capture-page';
import { t } from '../../words/catalog';
import type { Saver } from './saver';

/** Saves a tab as it is rendered now, as one MHTML file, and gives its path. */
export async function archivePage(saver: Saver, tabId: number): Promise<string> {
  const { url = '', title = '' } = await browser.tabs.get(tabId);
  if (!capturePage || !url.startsWith('http')) throw new Error(t('closedPage'));
  const bytes = new Blob([withoutSecrets(await capturePage(tabId))]);
  const path = safeName(`${safeName(title) || hostOf(url)}.mhtml`);
  // Under a batch number that no batch has, and with a key that no earlier page has.
  const job = {
    id: packId(0, 'page'),
    key: crypto.randomUUID(),
    folder: defaultFolder(hostOf(url)),
    path,
    mayAsk: true,
  };
  const outcome = await saver.save({ ...job, read: async () => ({ bytes, sha256: '' }) }, new AbortController().signal);
  if (outcome.kind !== 'saved') throw new Error(t('pageNotSaved'));
  return outcome.file.path;
}
