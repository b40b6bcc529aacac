import type { Random } from '../core/base/time';
import { batchFileId, batchOf, isBatchFileId, positionOf } from '../core/link/id';
import type { ContentsLabels } from '../core/output/contents';
import { outputTraits } from '../core/output/formats';
import type { Given } from '../core/queue/queue';
import { changeSettings, DEFAULTS } from '../core/settings/settings';
import type { AskLibrary } from '../library/tools';
import { BatchKeeper } from './batches/batch-keeper';
import { Clock } from './clock';
import type { AskCommand } from './destinations/command-folder';
import { Destinations } from './destinations/destinations';
import type { Downloader } from './destinations/downloads';
import { Engine } from './engine';
import { Library } from './library';
import { BatchWriter } from './outputs/batch-writer';
import { Copies } from './outputs/copies';
import { saveCapture } from './outputs/files';
import { Inspections, type InspectionPorts } from './outputs/inspections';
import { PageParts } from './outputs/page-parts';
import { Receipts } from './outputs/receipts';
import { SavedBefore } from './outputs/saved-before';
import { SiteWriter } from './outputs/site/site-writer';
import { Sites } from './outputs/site/sites';
import { Readers } from './readers';
import { Items } from './sources/items';
import { Recall } from './sources/recall';
import { Sources } from './sources/sources';
import { DiskStaging } from './staging/disk-staging';
import { routedBlocks, type BlockStore } from './staging/routed-blocks';
import { Lists } from './store/lists';
import type { Store } from './store/store';
import { Crawls } from './transfer/crawls';
import type { Sender } from './transfer/job';
import { findMirrors } from './transfer/mirrors';
import { Planner } from './transfer/planner';
import { RobotsFiles } from './transfer/robots';
import { Transfers } from './transfer/transfers';

/** All that the worker's logic needs of the browser. */
export interface Surroundings extends InspectionPorts {
  store: Store;
  /** The words that go into what is saved. */
  labels: InspectionPorts['labels'] & ContentsLabels;
  blocks: BlockStore;
  http: Sender;
  /** Sends a request by opening it in a tab. */
  tabs: Sender;
  downloader: Downloader;
  askCommand: AskCommand;
  readers: Readers;
  askLibrary: AskLibrary;
  random: Random;
  /** Mosey's name and version. */
  software: string;
  hasCookies: (url: string, container?: string) => Promise<boolean>;
  /** Told after every step how long until the next; 0 while something is under way. */
  stepped: (nextInMs: number) => void;
  progressed: () => void;
  /** Asks to have watched sources looked at in this many milliseconds. */
  remind: (inMs: number) => void;
  /** Told when a batch has been stored. */
  added?: () => void;
}

export interface Logic {
  store: Store;
  lists: Lists;
  engine: Engine;
  batches: BatchKeeper;
  sources: Sources;
  items: Items;
  library: Library;
  transfers: Transfers;
  robots: RobotsFiles;
  destinations: Destinations;
  savedBefore: SavedBefore;
  receipts: Receipts;
  writer: BatchWriter;
}

/** Builds the worker's logic from the store. It carries on with whatever was left at its engine's first event. */
export async function assemble(around: Surroundings): Promise<Logic> {
  const { store, blocks, http, random, stepped } = around;
  const [lastBatch = 0, clockState, chosen = {}, intents, stored] = await Promise.all([
    store.single('lastBatch'),
    store.single('clock'),
    store.single('settings'),
    store.intents(),
    store.sources.all(),
  ]);
  const clock = new Clock(clockState);
  const settings = changeSettings(DEFAULTS, chosen);
  const { memory, closed } = await store.load(clock.now(), settings);

  const destinations = new Destinations({ ...around, intents });
  const given: Given = { settings, random, traitsOf: outputTraits };
  const engine: Engine = new Engine(store, memory, given, clock, {
    stepped,
    fetch: (job, signal) => transfers.run(job, signal),
    robots: (job) => robots.fetch(job, () => engine.tell({ kind: 'sent', id: job.id })),
    save: (job, signal) =>
      saveCapture(
        { lists, staging, destinations, savedBefore, copies, sites, store, items },
        queue.batchOf(job.id),
        job,
        signal,
      ),
    write: (id, signal) => writer.write(queue.batchOf(id), queue.settings.receipts, signal),
    findMirrors: (key) => findMirrors(engine, lists, key),
    keep: (id) => staging.keep(id),
    discard: async (id) => {
      pageParts.forget(id);
      await destinations.forget(id);
      await staging.discard(id);
      const batch = id === batchFileId(batchOf(id), 'archive') && queue.batch(batchOf(id));
      if (batch) await siteWriter.tidy(batch);
    },
  });

  const { queue } = engine;
  const stagingFor = (id: number): Promise<FileSystemDirectoryHandle> | undefined => {
    const options = queue.batch(batchOf(id))?.options;
    return options && destinations.of(options).stagingFor?.(options.folder);
  };
  const staging = await DiskStaging.open(store, routedBlocks(blocks, stagingFor), (id) => {
    const batch = queue.batch(batchOf(id));
    if (!batch || queue.link(id)) return batch !== undefined;
    if (isBatchFileId(id)) return 'after' in batch.phase;
    return (
      batch.table.has(positionOf(id), 'unwritten') || (batch.table.isPart(positionOf(id)) && batch.phase.is !== 'ended')
    );
  });
  const lists = new Lists(store, () => engine.commit());
  const items = new Items(store, (source, batch) => sources.readyFor(source, batch));
  const receipts = new Receipts(store, lists, items);
  const crawls = new Crawls(receipts);
  const savedBefore = new SavedBefore(store.history, items, destinations);
  const pageParts = new PageParts(store, staging, () => engine.commit());
  const keepText = async (key: string, text: string): Promise<unknown> =>
    queue.settings.keepText && store.libraryNotes.putText([key, text]);
  const copies = new Copies({ ...around, keepText, lists, staging, pageParts, inspections: new Inspections(around) });
  const sites = new Sites({ store, lists, items, receipts, destinations, crawls, flush: () => engine.commit() });
  const siteWriter = new SiteWriter({ ...around, staging, destinations, receipts, sites });
  const writer = new BatchWriter({
    ...around,
    staging,
    destinations,
    receipts,
    items,
    crawls,
    savedBefore,
    sites,
    siteWriter,
  });
  const recall = new Recall({ store, savedBefore, items, crawls });
  const robots = new RobotsFiles(store, lists, http);
  const transfers = new Transfers({
    ...around,
    lists,
    staging,
    engine,
    pageParts,
    crawls,
    recall,
    planner: new Planner(robots, recall, around.tabs),
  });
  const batches: BatchKeeper = new BatchKeeper(
    { ...around, lists, engine, staging, pageParts, destinations },
    closed,
    lastBatch,
  );
  const sources: Sources = new Sources({ ...around, engine, batches, receipts, destinations }, stored);
  const library = new Library({ ...around, engine, savedBefore });
  return {
    library,
    sources,
    items,
    store,
    lists,
    engine,
    transfers,
    robots,
    destinations,
    savedBefore,
    receipts,
    writer,
    batches,
  };
}
