import browser, { type Menus, type Tabs } from 'webextension-polyfill';
import { callInPage } from '../../content/inject';
import { errorText } from '../../platform/messages/ask';
import { hasSiteAccess, WEB } from '../../platform/network/site-access';
import type { RequestOf } from '../../protocol';
import { t } from '../../words/catalog';
import type { Logic } from '../assemble';
import { notifyOfClosedTabs } from '../requests/orders';
import { notify } from './notifier';
import { archiveTabs } from './open-tabs';
import { archive, invite, setClickMode } from './pages';

const ITEMS = {
  archiveLink: { contexts: ['link'], targetUrlPatterns: WEB },
  archiveImage: { contexts: ['image'], targetUrlPatterns: WEB },
  archiveVideo: { contexts: ['video'], targetUrlPatterns: WEB },
  archiveAudio: { contexts: ['audio'], targetUrlPatterns: WEB },
  archiveSelection: { contexts: ['selection'], documentUrlPatterns: WEB },
  copySelection: { contexts: ['selection'], documentUrlPatterns: WEB },
  pickLinks: { contexts: ['page'], documentUrlPatterns: WEB },
  archivePage: { contexts: ['page'], documentUrlPatterns: WEB },
  archiveSelectedTabs: { contexts: ['action'] },
  archiveAllTabs: { contexts: ['action'] },
  pauseAll: { contexts: ['action'] },
  resumeAll: { contexts: ['action'] },
} satisfies Record<string, Menus.CreateCreatePropertiesType>;

type Item = keyof typeof ITEMS;

const TABS: Partial<Record<Item, RequestOf<'archiveTabs'>['which']>> = {
  copySelection: 'selection',
  archivePage: 'this',
  archiveSelectedTabs: 'selected',
  archiveAllTabs: 'all',
};

export async function createMenus(): Promise<void> {
  await browser.contextMenus.removeAll();
  for (const id of Object.keys(ITEMS) as Item[])
    browser.contextMenus.create({ id, title: t(`menu_${id}`), ...ITEMS[id] });
}

export function answerMenus(ready: () => Promise<Logic>): void {
  browser.contextMenus.onClicked.addListener((info, tab) => void inTab(tab, (tabId) => choose(ready, info, tabId)));
  browser.commands.onCommand.addListener((_, tab) => void inTab(tab, setClickMode).catch(console.warn));
}

async function inTab(tab: Tabs.Tab | undefined, act: (tabId: number) => Promise<void>): Promise<void> {
  if (!(await hasSiteAccess())) notify('needs', t('notifyNeeds', t('name')), t('accessWithheld'));
  return act(tab?.id ?? browser.tabs.TAB_ID_NONE);
}

async function choose(ready: () => Promise<Logic>, info: Menus.OnClickData, tabId: number): Promise<void> {
  const item = info.menuItemId as Item;
  if (item === 'pickLinks') return openPicker(tabId);
  if (item === 'pauseAll' || item === 'resumeAll') {
    const { engine } = await ready();
    engine.tell({ kind: 'command', command: { on: 'all', action: item === 'pauseAll' ? 'pause' : 'resume' } });
    await engine.commit();
    return;
  }
  const which = TABS[item];
  if (which) {
    return archiveTabs(await ready(), { tabId, which, frameId: which === 'selection' ? info.frameId : 0 }).then(
      notifyOfClosedTabs,
      (error: unknown) => notify('page', t('pageNotSaved'), errorText(error)),
    );
  }
  const url = item === 'archiveLink' ? info.linkUrl : info.srcUrl;
  const frame = { tabId, frameIds: [info.frameId ?? 0] };
  try {
    await invite(tabId);
    await (item === 'archiveSelection'
      ? callInPage(frame, 'archiveSelection')
      : callInPage(frame, 'archiveOne', url ?? ''));
  } catch {
    // A page that takes no script, such as the PDF viewer, cannot tell its referrer policy, so none is sent.
    const page = { url: info.frameUrl ?? info.pageUrl ?? 'about:blank', title: '', policy: 'no-referrer' };
    if (url)
      await archive(
        await ready(),
        { scan: { page, sightings: [{ url, kind: 'link', text: '' }] }, chosen: true },
        await browser.tabs.get(tabId).catch(() => undefined),
      );
  }
}

async function openPicker(tabId: number): Promise<void> {
  const popup = await browser.action.getPopup({});
  await browser.windows.create({ url: `${popup}?tab=${tabId}`, type: 'popup', width: 600, height: 720 });
}
