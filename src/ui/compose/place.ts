// Where the user is in the popup. It is kept for when the popup opens again on the same page, or moves into a tab.
import { signal } from '@preact/signals';
import browser, { type Tabs } from 'webextension-polyfill';
import { withoutFragment } from '../../core/url/address';
import { DRAFT_KEYS } from '../../platform/messages/stored-draft';
import type { Picks } from './picker/picker-rows';
import type { Source } from './source';

interface Place {
  /** The tab and address that the rest is about. */
  page?: string;
  /** None until the user has chosen one, or worked in it. */
  source?: Source;
  picking?: Picks;
  allTabs?: boolean;
  isMoreOpen?: boolean;
}

const area = browser.storage.session;
const query = new URLSearchParams(location.search);

/** Whether this page hangs under the toolbar. */
export const IS_DROPPED = browser.extension.getViews({ type: 'popup' }).includes(window);
/** Set when the popup has a tab or a window of its own. */
export const PICKED_TAB = Number(query.get('tab')) || undefined;
export const IS_FOR_IMPORT = query.has('import');

export const place = signal<Place>({});
/** Which may be only what the page offered. */
export const shownSource = signal<Source | undefined>(undefined);
let own: { tabId: number | undefined; page: string } | undefined;

/** Only the popup does this. The panel stays open, and so keeps nothing. */
export async function loadPlace(tab: Promise<Tabs.Tab | undefined>): Promise<void> {
  const [{ id, url = '' } = {}, stored] = await Promise.all([tab, area.get(DRAFT_KEYS.place)]);
  own = { tabId: id, page: `${id} ${withoutFragment(url)}` };
  const before = stored[DRAFT_KEYS.place] as Place | undefined;
  if (before?.page === own.page) place.value = before;
}

export function editPlace(changes: Place): void {
  place.value = { ...place.value, ...changes };
  if (own) area.set({ [DRAFT_KEYS.place]: { ...place.value, page: own.page } }).catch(console.warn);
}

/** The popup closes as it loses the focus, so for a dialog, or for more room, it moves into a tab. */
export function moveIntoTab(tabId = own?.tabId, purpose?: 'import'): void {
  editPlace({ source: shownSource.value });
  const url = `${browser.runtime.getManifest().action?.default_popup}?tab=${tabId ?? ''}${purpose ? `&${purpose}` : ''}`;
  void browser.tabs.create({ url: browser.runtime.getURL(url) }).then(() => IS_DROPPED && close());
}
