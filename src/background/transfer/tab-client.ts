import browser from 'webextension-polyfill';
import { callInPage } from '../../content/inject';
import { SECOND } from '../../core/base/time';
import type { HeaderMap, Hop } from '../../core/http/hop';
import { isTracker } from '../../core/page/trackers';
import { hostOf, withoutFragment } from '../../core/url/address';
import { inContainer } from '../../platform/network/containers';
import { CAN_KEEP_TO_PAGES, fenceIn } from '../../platform/network/tab-rules';
import { TabTraffic } from '../../platform/network/tab-traffic';
import { sleep } from '../../platform/sleep';
import { partsOfTab } from '../browser/tab-parts';
import type { Head, Request, Sender } from './job';

const POLL_MS = 100;
/** A page that never stops loading is taken as it is after this long. */
const PATIENCE_MS = { loading: 15 * SECOND, scrolling: 20 * SECOND, rest: 5 * SECOND };

/** A page may load itself again by script, and the last is the one to scroll. */
const MOST_PAGES = 3;

const hasLoaded = async (tabId: number): Promise<boolean> => (await browser.tabs.get(tabId)).status === 'complete';

/** A page whose script never ends answers no call. */
const unlessAborted = <Value>(call: Promise<Value>, signal: AbortSignal): Promise<Value> =>
  new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
    call.then(resolve, reject);
  });

/** Where the open window is noted, as the browser may bring it back after a crash. */
const area = browser.storage.local;

const STILL_TRUE = ['link', 'x-robots-tag', 'referrer-policy'];

/** The head that stands for what a tab drew. */
export const drawnReply = (url: string, drawn: Hop['drawn'] = { asked: [] }, served: HeaderMap = {}): Hop => ({
  url,
  at: Date.now(),
  status: 200,
  headers: {
    ...Object.fromEntries(Object.entries(served).filter(([name]) => STILL_TRUE.includes(name))),
    'content-type': 'text/html; charset=utf-8',
  },
  drawn,
});

/** Answers a request with the page as a tab draws it. A hidden tab loads nothing lazily, so each gets a window. */
export class TabClient implements Sender {
  readonly keepsToPages = CAN_KEEP_TO_PAGES;

  /** Closes a window that an earlier worker left open. */
  static async tidy(): Promise<void> {
    const { drawing } = (await area.get('drawing')) as { drawing?: string };
    if (drawing === undefined) return;
    for (const { id = -1, url = '', pendingUrl = '' } of await browser.tabs.query({ windowType: 'popup' }))
      if ([url, pendingUrl].some((one) => one === 'about:blank' || (URL.canParse(one) && hostOf(one) === drawing)))
        await browser.tabs.remove(id);
    await area.remove('drawing');
  }

  async send({ url, container, route = '' }: Request, signal: AbortSignal, leaving: () => void): Promise<Head> {
    await area.set({ drawing: hostOf(url) });
    const { tabs } = await browser.windows.create({
      url: 'about:blank',
      type: 'popup',
      focused: false,
      width: 1280,
      height: 900,
      ...inContainer(container),
    });
    const tabId = tabs?.[0]?.id ?? browser.tabs.TAB_ID_NONE;
    const traffic = new TabTraffic(tabId, url);
    let lift: (() => Promise<void>) | undefined;
    try {
      lift = await fenceIn(tabId, url);
      // The blank page would cut off a visit that began before it has loaded.
      while (!signal.aborted && !(await hasLoaded(tabId))) await sleep(POLL_MS / 5);
      leaving();
      await browser.tabs.update(tabId, { url: url + route, muted: true });
      return await this.#draw(tabId, url, route, traffic, signal);
    } catch (error) {
      // The user has closed the window, or the page has left for one that cannot be read.
      console.warn(error);
      return { is: 'error', code: traffic.error ?? 'TAB_CLOSED' };
    } finally {
      traffic.stop();
      await browser.tabs.remove(tabId).catch(() => {});
      await lift?.();
      await area.remove('drawing');
    }
  }

  async #draw(tabId: number, url: string, route: string, traffic: TabTraffic, signal: AbortSignal): Promise<Head> {
    const top = { tabId, frameIds: [0] };
    const isOver = (): boolean =>
      signal.aborted ||
      (traffic.page?.status ?? 200) >= 400 ||
      (traffic.refusal ?? traffic.error ?? traffic.sentTo) !== undefined;
    const until = async (isSo: () => boolean | Promise<boolean>, mostMs: number): Promise<void> => {
      for (const end = performance.now() + mostMs; !isOver() && !(await isSo()) && performance.now() < end;)
        await sleep(POLL_MS);
    };
    const inPage = async (step: 'settle' | 'quiet', mostMs: number): Promise<void> => {
      let isDone = isOver();
      // A page that goes to another takes the call with it.
      if (!isDone)
        void callInPage(top, step)
          .catch(console.warn)
          .finally(() => (isDone = true));
      await until(() => isDone, mostMs);
    };
    for (let pages = 0; pages < MOST_PAGES; pages++) {
      // The network falls idle before the tab has taken the page up.
      await until(() => traffic.page !== undefined && traffic.isIdle && hasLoaded(tabId), PATIENCE_MS.loading);
      const scrolled = traffic.page;
      await inPage('settle', PATIENCE_MS.scrolling);
      await until(() => traffic.isIdle, PATIENCE_MS.rest);
      await inPage('quiet', PATIENCE_MS.rest);
      if (traffic.page === scrolled) break;
    }

    const { page, refusal, error, asked, sentTo } = traffic;
    if (refusal) return { is: 'reply', reply: refusal, body: null };
    // It is a file, or its page may say why there is none. An ordinary request finds out.
    if (error === 'ERR_BLOCKED_BY_CLIENT' || (page && page.status >= 400 && page.status !== 404))
      return {
        is: 'redirect',
        hop: { url, at: Date.now(), status: page?.status ?? 200, headers: {}, wasNoPage: true },
        target: url,
        unsent: false,
      };
    // Where a script has led to is judged like any redirect.
    if (sentTo)
      return {
        is: 'redirect',
        hop: page && page.status !== 200 ? page : { ...drawnReply(url), named: 'page' },
        target: sentTo,
        unsent: false,
      };
    if (!page || error || signal.aborted) return { is: 'error', code: error ?? 'TIMED_OUT' };
    if (page.status !== 200) return { is: 'reply', reply: page, body: null };
    const html = (await unlessAborted(callInPage(top, 'snapshot', false), signal))[0]?.result?.html;
    if (html === undefined) return { is: 'error', code: 'TAB_CLOSED' };
    const drawn = { asked: [...asked].filter((one) => !isTracker(one, page.url)), requests: traffic.ownRequests };
    const reply = drawnReply(withoutFragment(page.url) + route, drawn, page.headers);
    return {
      is: 'reply',
      reply,
      body: new Blob([html]).stream(),
      loaded: await unlessAborted(partsOfTab(tabId), signal),
    };
  }
}
