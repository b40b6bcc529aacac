import browser, { type Runtime } from 'webextension-polyfill';
import { callInPage } from '../../content/inject';
import { SECOND } from '../../core/base/time';
import { batchOf } from '../../core/link/id';
import { fitBatchFolder } from '../../core/names/fit';
import { repositoryAt } from '../../core/take/resolvers/records/records';
import { takeOf } from '../../core/take/takes';
import { hostOf } from '../../core/url/address';
import { siteOf } from '../../core/url/site';
import { overview } from '../../core/view/overview';
import { errorText } from '../../platform/messages/ask';
import { onOrder } from '../../platform/messages/orders';
import { listIn } from '../../platform/messages/parcel';
import { thisBuild } from '../../platform/messages/renewal';
import type { Message, PageProtocol, Protocol, ReplyOf, RequestOf } from '../../protocol';
import { t } from '../../words/catalog';
import { archiveTabs } from '../browser/open-tabs';
import { answerPage, setClickMode, wakeMarks } from '../browser/pages';
import { openHeldSite } from '../browser/site-visits';
import { isDiskFull } from '../staging/disk-space';
import { acceptLoss, checkForLoss } from '../store/loss';
import type { Worker } from '../wake';
import { exportBackup, importBackup } from './backup';
import { carryOn } from './carry-on';
import { exportBatch } from './export';
import { look } from './look';
import { Orders } from './orders';
import { placesOutside, widen } from './scope';
import { fetchAgain, verifyFolder } from './verify-folder';

/** `order` is the id of the order that a request came as, if it did. */
type Handler<N extends keyof Protocol> = (worker: Worker, request: RequestOf<N>, order?: string) => Promise<ReplyOf<N>>;

const HANDLERS: { [N in keyof Protocol]: Handler<N> } = {
  build: async () => thisBuild(),
  start: ({ sources }, { list, options }) => sources.start(list, options),
  async startParcel({ sources }, { parcel, options }, order) {
    try {
      return await sources.start(await listIn(parcel), { ...options, order });
    } catch (error) {
      throw new Error(t('startFailed', errorText(error)), { cause: error });
    }
  },

  async command(worker, command) {
    const { batches, engine } = worker;
    if ('id' in command && !(await batches.open(command.on === 'link' ? batchOf(command.id) : command.id))) return;
    engine.tell({ kind: 'command', command });
    wakeMarks(worker);
    await engine.commit();
  },

  openSite: ({ engine }, { key, atHome }) => openHeldSite(engine, key, atHome),
  remove: ({ removals }, { batch }) => removals.remove(batch),
  undoRemove: ({ removals }, { batch }) => removals.undo(batch),
  recognise: async (_, { url }) => ({ site: siteOf(hostOf(url)), service: repositoryAt(url) }),
  isAtEase: async ({ engine }, { host }) => engine.queue.isAtEase(host, engine.now),

  checkAgain: ({ sources }, { batch }) => sources.check(batch).then(() => {}),
  watch: ({ sources }, { batch, period }) => sources.watch(batch, period).then(() => sources.runDue()),
  verify: verifyFolder,
  fetchAgain,
  exportBackup,
  importBackup: (worker, { text }) => importBackup(worker, text),

  carryOn,

  acceptLoss(worker) {
    worker.storeLost = false;
    return acceptLoss();
  },

  async retryStorage({ engine, store }) {
    if (await isDiskFull()) return;
    await store.reopen();
    // The queue in memory is of no use without its lists.
    if ((await checkForLoss(store)).justNow) return browser.runtime.reload();
    if (await engine.commit()) engine.tell({ kind: 'storage', works: true });
  },

  settings: ({ settings }, changes) => settings.apply(changes),
  rule: ({ settings }, change) => settings.apply(change),
  typing: async ({ settings }, { field, change }) => settings.typing(field, change),

  async status({ announcer, batches, engine, removals, store, storeLost, transfers, sources }, query) {
    announcer.watched();
    const view = overview(
      engine.queue,
      batches.closed,
      query,
      engine.now,
      [...removals.ids, ...sources.hidden],
      sources.watched.map(({ batch }) => batch),
    );
    for (const { id, forecast } of view.batches)
      if (forecast) forecast.endsAt = Math.max(forecast.endsAt, view.now + transfers.longestLeftMs(id));
    return {
      ...view,
      sources: sources.rows(view.batches.map(({ id }) => id)).filter(({ batch }) => !removals.ids.includes(batch)),
      removed: removals.ids.map((id) => ({ id, folder: batches.summaryOf(id)?.record.options.folder ?? '' })),
      lastEvent: store.lastEvent,
      storageWorks: engine.storageWorks,
      storeLost,
    };
  },

  async events({ store }, { host, count }) {
    return host === undefined
      ? store.events(count)
      : (await store.events()).filter((event) => event.host === host).slice(0, count);
  },

  gaps: async ({ engine }, { key }) => engine.queue.host(key)?.record.gapLog ?? [],

  async savedBefore({ store }, { list, place }) {
    const { positions, lastAt } = await store.history.match({ ...place, folder: fitBatchFolder(place.folder) }, list);
    return { count: positions.length, lastAt };
  },

  async library({ library }, { waits, ...query }) {
    await library.freshen(waits ? Infinity : undefined);
    const { isBehind } = library;
    return { ...(await library.ask('find', query)), isBehind };
  },
  shelves: ({ library }) => library.ask('shelves'),
  versions: ({ library }, { item }) => library.ask('versionsOf', item),
  text: ({ library }, { id }) => library.ask('textOf', id),
  savedAt: ({ library }, { urls }) => library.freshen(SECOND).then(() => library.ask('savedAt', urls)),
  forget: ({ library }, what) => library.forget(what),
  export: exportBatch,
  async receipts({ batches, engine, writer }, { batch: id }) {
    const batch = await batches.open(id);
    await engine.commit();
    const saved =
      batch &&
      (await writer.saveReceipts(batch, batch.record.written, crypto.randomUUID(), new AbortController().signal));
    if (saved?.kind === 'trouble') throw new Error(t(`trouble_${saved.trouble}`));
  },

  async takeAgain({ batches, sources }, { batch, statuses, choices }) {
    // Pages of a site lead to others, and belong at their places among them.
    const isOfSite = choices.runScripts && takeOf(batches.summaryOf(batch)?.record.options ?? {}).layout === 'site';
    await (isOfSite ? sources.check(batch, choices) : batches.takeAgain(batch, statuses, choices));
  },
  outside: placesOutside,
  widen,
  archiveTabs,
  look,
  async clickMode(_, { tabId, windowId }) {
    const id = tabId ?? (await browser.tabs.query({ active: true, windowId }))[0]?.id;
    await setClickMode(id ?? browser.tabs.TAB_ID_NONE, true).catch(() => Promise.reject(new Error(t('closedPage'))));
  },
  gather: (_, { tabId, on }) => callInPage({ tabId }, 'gather', on).then(() => {}),
  rows: ({ rows }, query) => rows.read(query),
};

/** A content script has its page's address. */
const isOwnPage = ({ url }: Runtime.MessageSender): boolean => url?.startsWith(browser.runtime.getURL('')) ?? false;

function handle<N extends keyof Protocol>(
  worker: Worker,
  { name, request }: Message<N>,
  order?: string,
): Promise<ReplyOf<N>> {
  return HANDLERS[name](worker, request, order);
}

/** Only the extension's own pages may command the worker. Content scripts have a few messages of their own. */
export function answerMessages(ready: () => Promise<Worker>): void {
  browser.runtime.onMessage.addListener(async (message: unknown, sender: Runtime.MessageSender) => {
    try {
      if (isOwnPage(sender)) return await handle(await ready(), message as Message<keyof Protocol>);
      return await answerPage(await ready(), message as Message<keyof PageProtocol>, sender);
    } catch (error) {
      // The browser passes on the words of an Error, but not those of a DOMException.
      throw new Error(errorText(error), { cause: error });
    }
  });
}

export function answerOrders(ready: () => Promise<Worker>): void {
  const orders = new Orders(async (order) => handle(await ready(), order, order.id));
  const takeUp = (): void => void orders.takeUp().catch(console.error);
  onOrder(takeUp);
  takeUp();
}
