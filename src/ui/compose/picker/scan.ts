import browser, { type Tabs } from 'webextension-polyfill';
import { callInPage } from '../../../content/inject';
import { hashOf } from '../../../core/base/hash';
import { candidateOf, type Candidate } from '../../../core/lists/found';
import { withoutFragment } from '../../../core/url/address';
import { containerOf } from '../../../platform/network/containers';

export interface Pickable extends Candidate {
  /** Its address without the fragment. */
  key: string;
  /** Stands for that in a few letters. */
  mark: string;
  tabId: number;
  frameId: number;
}

export interface Harvest {
  /** The tab itself. */
  tabId: number;
  url: string;
  title: string;
  container?: string;
  candidates: Pickable[];
  /** Letters of running text. */
  prose: number;
  /** Tabs that extensions may not read. */
  closedTabs: number;
  /** Tabs of other containers, whose cookies one batch cannot have too. */
  containerTabs: number;
  gathering: boolean;
}

export async function activeTab(tabId?: number): Promise<Tabs.Tab | undefined> {
  return tabId ? browser.tabs.get(tabId) : (await browser.tabs.query({ active: true, currentWindow: true }))[0];
}

/** Reads the links of a tab, or of all tabs of its window. */
export async function harvest(tab: Tabs.Tab | undefined, allTabs: boolean): Promise<Harvest> {
  const tabs = allTabs ? await browser.tabs.query({ windowId: tab?.windowId }) : [tab];
  const found = new Map<string, Pickable>();
  const container = containerOf(tab);
  const own = tabs.filter((one) => containerOf(one) === container);
  const result = { closedTabs: 0, containerTabs: tabs.length - own.length, gathering: false, prose: 0 };
  const scans = own.map(async (one) => {
    const tabId = one?.id ?? browser.tabs.TAB_ID_NONE;
    // Reading a tab that the browser has put to sleep would load it again.
    const frames = one?.discarded ? [] : await callInPage({ tabId }, 'scan').catch(() => []);
    return { tabId, frames: frames.filter((frame) => frame.result).sort((a, b) => a.frameId - b.frameId) };
  });
  for (const { tabId, frames } of await Promise.all(scans)) {
    if (frames.length === 0) result.closedTabs++;
    for (const { frameId, result: scan } of frames) {
      if (frameId === 0) result.prose += scan.prose;
      result.gathering ||= scan.gathering;
      for (const sighting of scan.sightings) {
        const key = withoutFragment(sighting.url);
        if (!found.has(key))
          found.set(key, { ...candidateOf(sighting, scan.page), key, mark: hashOf(key).toString(36), tabId, frameId });
      }
    }
  }
  const { id: tabId = browser.tabs.TAB_ID_NONE, url = '', title = '' } = tab ?? {};
  return { ...result, tabId, url: withoutFragment(url), title, container, candidates: [...found.values()] };
}
