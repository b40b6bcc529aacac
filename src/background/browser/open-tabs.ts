import browser, { type Tabs } from 'webextension-polyfill';
import { callInPage } from '../../content/inject';
import { hashOf } from '../../core/base/hash';
import { identityOf, type Link } from '../../core/link/link';
import { ListBuilder } from '../../core/lists/list';
import { defaultFolder } from '../../core/names/folder';
import type { BatchOptions } from '../../core/output/batch-options';
import { withoutFragment } from '../../core/url/address';
import { censorFor, withoutSecrets } from '../../core/url/secrets';
import { errorText } from '../../platform/messages/ask';
import { containerOf } from '../../platform/network/containers';
import { packList, type ReplyOf, type RequestOf } from '../../protocol';
import { t } from '../../words/catalog';
import type { Logic } from '../assemble';
import type { GivenBody } from '../batches/batch-keeper';
import { drawnReply } from '../transfer/tab-client';
import { partsOfTab } from './tab-parts';

interface Taken {
  link: Link;
  /** None for a tab that shows a file, or that the browser has put to sleep. Those are fetched. */
  body?: GivenBody;
}

/** Starts a batch of tabs as they are drawn now. One that cannot be read is named, or if it is the only one, thrown. */
export async function archiveTabs(
  { batches }: Logic,
  { tabId, which, frameId = 0, naming }: RequestOf<'archiveTabs'>,
  order?: string,
): Promise<ReplyOf<'archiveTabs'>> {
  const own = await browser.tabs.get(tabId);
  const tabs =
    which === 'this' || which === 'selection'
      ? [own]
      : await browser.tabs.query({ windowId: own.windowId, ...(which === 'selected' && { highlighted: true }) });
  const taken = new Map<string, Taken & { container?: string }>();
  const closed = [];
  for (const tab of tabs) {
    try {
      const one = await take(tab, which === 'selection' ? frameId : undefined);
      taken.set(`${containerOf(tab)} ${identityOf(one.link)}`, { ...one, container: containerOf(tab) });
    } catch (error) {
      if (tabs.length === 1) throw error;
      closed.push(tab.title ?? tab.url ?? '');
    }
  }
  if (taken.size === 0) throw new Error(t('closedPage'));
  for (const [container, some] of Map.groupBy(taken.values(), (one) => one.container))
    await start(batches, some, { ...naming, container, order });
  return { count: taken.size, closed };
}

async function start(batches: Logic['batches'], taken: Taken[], chosen: Partial<BatchOptions>): Promise<void> {
  const list = new ListBuilder(false);
  const drawnFirst = taken.toSorted((a, b) => Number(!a.body) - Number(!b.body));
  for (const { link } of drawnFirst) list.add(0, link.url, link);
  const { chunks, index, summary } = list.finish();
  const options = {
    folder: defaultFolder(summary.commonestHost),
    ...chosen,
    clicked: true,
    savedBefore: 'again' as const,
  };
  await batches.add(
    packList(chunks, index),
    options,
    drawnFirst.flatMap(({ body }) => body ?? []),
  );
}

/** With `selectedIn`, only what is selected in that frame. */
async function take(tab: Tabs.Tab, selectedIn?: number): Promise<Taken> {
  const { url: address = '', id: tabId = browser.tabs.TAB_ID_NONE } = tab;
  if (!address.startsWith('http')) throw new Error(t('closedPage'));
  const [frame] = tab.discarded
    ? []
    : await callInPage({ tabId, frameIds: [selectedIn ?? 0] }, 'snapshot', selectedIn !== undefined).catch(
        (error: unknown) => {
          throw new Error(t(/error page/i.test(errorText(error)) ? 'errorPage' : 'closedPage'));
        },
      );
  if (!frame?.result) return { link: { url: address } };
  const { html, page } = frame.result;
  const whole = withoutSecrets(address);
  const url = withoutFragment(whole);
  const place = whole.slice(url.length) || undefined;
  const censor = censorFor([address]);
  const bytes = new Blob([censor(html)]);
  // The browser's word on the address outranks the page's own.
  const toCopy = {
    title: censor(page.title),
    holder: {
      ...page,
      url,
      title: '',
      sandboxed: page.sandboxed === true || new URL(page.url).origin !== new URL(url).origin || undefined,
    },
    place,
  };
  // An app shows another page for each place, and so may a site for each value that was taken out.
  const identity = whole === address ? whole : `${whole} ${hashOf(address)}`;
  return {
    link: identity === url ? { url } : { url, listed: whole, identity },
    body: {
      bytes,
      parts: await partsOfTab(tabId),
      capture: { redirects: [], reply: drawnReply(url), size: bytes.size, isPage: true, isPacked: false, toCopy },
    },
  };
}
