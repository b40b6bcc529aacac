import browser from 'webextension-polyfill';
import { SECOND } from '../core/base/time';
import type { QueueEvent } from '../core/queue/events';
import { hostOf, httpUrl } from '../core/url/address';
import type { AskLibrary } from '../library/tools';
import { watchBrowsing } from '../platform/network/browsing';
import { hasCookies } from '../platform/network/cookies';
import { hasSiteAccess } from '../platform/network/site-access';
import { HiddenPage } from '../platform/threads/hidden-page';
import { WhileWorking } from '../platform/while-working';
import type { CommandQuestion } from '../protocol';
import { t } from '../words/catalog';
import { assemble, type Logic } from './assemble';
import { Removals } from './batches/removals';
import { Announcer } from './browser/announcer';
import { KeepAlive } from './browser/keep-alive';
import { BrowserDownloader } from './destinations/browser-downloader';
import { Readers } from './readers';
import { Rows } from './requests/rows';
import { SettingsEditor } from './requests/settings';
import { isDiskFull } from './staging/disk-space';
import { ownBlocks } from './staging/own-blocks';
import { checkForLoss, noteBatches } from './store/loss';
import { Store } from './store/store';
import { HttpClient } from './transfer/http-client';
import { TabClient } from './transfer/tab-client';

/** Within the time that an idle worker lives. */
const LIBRARY_LINGERS_MS = 20 * SECOND;

/** The blocks of a running worker. */
export interface Worker extends Logic {
  announcer: Announcer;
  removals: Removals;
  rows: Rows;
  settings: SettingsEditor;
  storeLost: boolean;
}

export async function connection(): Promise<QueueEvent> {
  return { kind: 'connection', accessWithheld: !(await hasSiteAccess()), seemsOnline: navigator.onLine };
}

/** Joins the worker's logic to the browser and sets it going. Every start may be a wake-up. */
export async function wake(): Promise<Worker> {
  if (await isDiskFull()) throw new Error(t('storageFailed'));
  const page = new HiddenPage();
  const [store, blocks] = await Promise.all([Store.open(), ownBlocks(page)]);
  const { unseen: storeLost } = await checkForLoss(store);
  await TabClient.tidy().catch(console.warn);
  const http = new HttpClient();
  const readers = new Readers(() => page.startPageThread());
  const downloader = new BrowserDownloader(page);
  const opened = (address: string): void => {
    const url = httpUrl(address);
    if (url && logic.engine.queue.host(hostOf(url))) logic.engine.tell({ kind: 'browsed', host: hostOf(url) });
  };
  // Listeners that stayed would wake the worker for every page.
  let stopWatching: (() => void) | undefined;
  const keepAlive = new KeepAlive({
    prepare: () => {
      stopWatching ??= watchBrowsing(opened);
      page.prepare();
    },
    rest: () => {
      stopWatching?.();
      stopWatching = undefined;
      http.rest();
      readers.rest();
      downloader.rest();
      void logic.library.catchUp().catch(console.warn).finally(restPageSoon);
    },
  });
  let resting: ReturnType<typeof setTimeout> | undefined;
  function restPageSoon(): void {
    clearTimeout(resting);
    resting = setTimeout(
      () => void (keepAlive.isUp || asking > 0 || page.rest()),
      askedAt + LIBRARY_LINGERS_MS - performance.now(),
    );
  }
  let [asking, askedAt] = [0, -Infinity];
  const askLibrary = (async (name, ...given) => {
    asking++;
    // A worker lives on only while it calls the browser.
    void browser.runtime.getPlatformInfo();
    return page.inLibrary(name, given).finally(() => {
      [asking, askedAt] = [asking - 1, performance.now()];
      restPageSoon();
    });
  }) as AskLibrary;
  const whileWorking = new WhileWorking();

  const logic: Logic = await assemble({
    store,
    blocks,
    http,
    tabs: new TabClient(),
    downloader,
    readers,
    askLibrary,
    inspect: (html, isAsSeen) => page.inspect(html, isAsSeen),
    labels: {
      panels: t('showHiddenText'),
      closing: t('closeDialog'),
      language: t('language'),
      contents: t('contents'),
      start: t('contentsStart'),
      title: t('contentsTitle'),
      date: t('contentsDate'),
      address: t('address'),
    },
    askCommand: {
      conditionsOf: (files) => browser.runtime.sendMessage({ conditionsOf: files } satisfies CommandQuestion),
      read: (path) => browser.runtime.sendMessage({ read: path } satisfies CommandQuestion),
    },
    random: Math.random,
    software: `Mosey/${browser.runtime.getManifest().version}`,
    hasCookies,
    remind: (inMs) =>
      void (inMs < Infinity
        ? browser.alarms.create('watches', { when: Date.now() + inMs })
        : browser.alarms.clear('watches')),
    added: () => void noteBatches(),
    progressed: () => announcer.changed(),
    stepped: (nextInMs) => {
      keepAlive.expectWorkIn(nextInMs);
      logic.library.noteQueue(nextInMs < SECOND);
      announcer.changed();
      const { keepAwake, hideDownloads } = logic.engine.queue.settings;
      whileWorking.keepAwake(keepAwake && nextInMs < Infinity);
      // During a long wait, the user's own downloads show again.
      whileWorking.hideDownloads(hideDownloads && keepAlive.isUp);
    },
  });
  const announcer = new Announcer(logic.engine, () => void logic.sources.runDue().catch(console.error));
  const removals = new Removals({ ...logic, changed: () => announcer.changed() });
  await removals.resume().catch(console.error);
  logic.engine.tell(await connection());
  logic.sources.runDue().catch(console.error);
  // What a killed worker left is taken in once a question that woke this one has had its answer.
  setTimeout(() => void logic.library.catchUp().catch(console.warn), 5 * SECOND);
  return {
    ...logic,
    announcer,
    removals,
    storeLost,
    rows: new Rows(logic),
    settings: new SettingsEditor(logic.engine, store),
  };
}
