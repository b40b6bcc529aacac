// What content scripts may ask. A page's process is not trusted: it is heard only in a tab where the user called Mosey.
import browser, { type Runtime, type Tabs } from 'webextension-polyfill';
import { callInPage } from '../../content/inject';
import { outcomeOf } from '../../core/link/status';
import { candidateOf, type Scan } from '../../core/lists/found';
import { ListBuilder } from '../../core/lists/list';
import { defaultFolder } from '../../core/names/folder';
import { httpUrl } from '../../core/url/address';
import { standingOf } from '../../core/view/host-rows';
import { containerOf } from '../../platform/network/containers';
import {
  CHANGED,
  packList,
  type LinkState,
  type Message,
  type PageProtocol,
  type ReplyOf,
  type RequestOf,
} from '../../protocol';
import type { Logic } from '../assemble';

const keyOf = (tabId: number): string => `invited-${tabId}`;

/** Remembers, for as long as the browser runs, that the user called Mosey on the page now in this tab. */
export async function invite(tabId: number): Promise<void> {
  const { url = '' } = await browser.tabs.get(tabId);
  await browser.storage.session.set({ [keyOf(tabId)]: httpUrl(url)?.origin ?? url });
}

async function isInvited({ tab }: Runtime.MessageSender): Promise<boolean> {
  const key = keyOf(tab?.id ?? -1);
  const invited: unknown = (await browser.storage.session.get(key))[key];
  return invited !== undefined && invited === (httpUrl(tab?.url ?? '')?.origin ?? tab?.url);
}

/** With no `on`, it is switched. */
export async function setClickMode(tabId: number, on?: boolean): Promise<void> {
  await invite(tabId);
  const isOn = async (): Promise<boolean> => (await callInPage({ tabId }, 'inClickMode')).some(({ result }) => result);
  await callInPage({ tabId }, 'clickMode', on ?? !(await isOn()));
}

/** To frames that have come since, and only while the user has it on. */
async function spreadClickMode(tabId: number): Promise<void> {
  const [top] = await callInPage({ tabId, frameIds: [0] }, 'inClickMode');
  if (top?.result) await callInPage({ tabId }, 'clickMode', true);
}

/** Has the pages whose links are queued again look at their marks. */
export function wakeMarks({ engine }: Logic): void {
  const tabs = new Set(
    [...engine.queue.batches()].flatMap(({ options, table }) => (table.progress.left > 0 && options.tabId) || []),
  );
  // It rejects when the tab has gone.
  for (const tabId of tabs) browser.tabs.sendMessage(tabId, CHANGED).catch(() => {});
}

/** Starts a batch of what the user took from a page. Only a link that was chosen by itself may be an action. */
export async function archive(
  { batches }: Logic,
  { scan, chosen }: RequestOf<'archive'>,
  tab: Tabs.Tab | undefined,
): Promise<ReplyOf<'archive'>> {
  const list = new ListBuilder();
  const urls = [];
  for (const sighting of scan.sightings) {
    const { link, caution } = candidateOf(sighting, scan.page);
    const position = list.size;
    if (chosen || !caution) list.add(position, link.url, link);
    if (list.size > position) urls.push(sighting.url);
  }
  const { chunks, index, summary } = list.finish();
  if (summary.links === 0) return undefined;
  const options = {
    folder: defaultFolder(summary.commonestHost),
    tabId: tab?.id,
    container: containerOf(tab),
    ...(chosen && { clicked: true, savedBefore: 'again' as const }),
  };
  return { batch: await batches.add(packList(chunks, index), options), urls };
}

function linkStates({ engine: { queue, now } }: Logic, id: number, tabId: number): LinkState[] {
  const batch = queue.batch(id);
  if (batch?.options.tabId !== tabId) return [];
  const { table } = batch;
  return Array.from({ length: table.counts.size }, (_, listed) => {
    const position = table.original(listed);
    const outcome = outcomeOf(table.statusAt(position));
    if (outcome !== 'left') return outcome === 'done' ? 'saved' : 'failed';
    const host = queue.host(queue.link(batch.idAt(position))?.host ?? table.laneAt(position).host);
    const state = host && standingOf(queue, host, now).state;
    return !batch.isGoing || queue.isAllPaused || state === 'deferred' || state === 'needsYou' || host?.record.paused
      ? 'waiting'
      : 'queued';
  });
}

/** The browser's word on a frame's origin outranks the frame's own. */
function vouchedFor({ page, sightings }: Scan, sender: Runtime.MessageSender & { origin?: string }): Scan {
  const isOwn = new URL(page.url).origin === (sender.origin ?? new URL(sender.url ?? '').origin);
  return { page: { ...page, sandboxed: page.sandboxed === true || !isOwn }, sightings };
}

export async function answerPage(
  logic: Logic,
  { name, request }: Message<keyof PageProtocol>,
  sender: Runtime.MessageSender,
): Promise<unknown> {
  const tabId = sender.tab?.id;
  if (tabId === undefined || !(await isInvited(sender))) return undefined;
  if (name === 'leaveClickMode') return setClickMode(tabId, false);
  if (name === 'frameLoaded') return spreadClickMode(tabId);
  if (name === 'linkStates') return linkStates(logic, (request as RequestOf<'linkStates'>).batch, tabId);
  if (name !== 'archive') return undefined;
  const { scan, chosen } = request as RequestOf<'archive'>;
  return archive(logic, { scan: vouchedFor(scan, sender), chosen }, sender.tab);
}
