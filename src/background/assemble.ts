import { pathInBatch } from '../core/names/template';
import { positionOf } from '../core/queue/link-id';
import { changeSettings, DEFAULTS } from '../core/settings';
import type { Random } from '../core/time';
import { Batches } from './batches';
import { Clock } from './clock';
import { Engine } from './engine';
import { Saver, type Downloader } from './outputs/saver';
import { DiskStaging } from './staging/disk-staging';
import type { Parts } from './staging/parts';
import { Lists } from './store/lists';
import type { Store } from './store/store';
import { RobotsFiles } from './transfer/robots';
import { Transfers, type Sender } from './transfer/transfers';

/** All that the worker's logic needs of the browser. */
export interface Surroundings {
  store: Store;
  parts: Parts;
  wire: Sender;
  downloader: Downloader;
  random: Random;
  /** Told after every step how long until the next; 0 while something is under way. */
  stepped: (nextInMs: number) => void;
  progressed: () => void;
}

export interface Logic {
  store: Store;
  lists: Lists;
  engine: Engine;
  batches: Batches;
  transfers: Transfers;
  robots: RobotsFiles;
}

/** Builds the worker's logic from the store. It carries on with whatever was left at its engine's first event. */
export async function assemble({
  store,
  parts,
  wire,
  downloader,
  random,
  stepped,
  progressed,
}: Surroundings): Promise<Logic> {
  const [lastBatch = 0, clockState, chosen = {}, intents] = await Promise.all([
    store.single('lastBatch'),
    store.single('clock'),
    store.single('settings'),
    store.intents(),
  ]);
  const clock = new Clock(clockState);
  const settings = changeSettings(DEFAULTS, chosen);
  const { stored, closed } = await store.load(clock.now(), settings);

  const live = new Set(stored.links.map(({ id }) => id));
  const staging = await DiskStaging.open(store, parts, (id) => live.has(id));
  const lists = new Lists(store);
  const saver = new Saver(store, downloader, intents);
  const robots = new RobotsFiles(store, lists, wire);
  const transfers = new Transfers({
    lists,
    staging,
    wire,
    progressed,
    robots,
    history: store.history,
    ledger: () => engine.ledger,
    tell: (event) => engine.tell(event),
  });

  const engine: Engine = new Engine(store, stored, settings, clock, {
    random,
    stepped,
    fetch: (job, signal) => transfers.run(job, signal),
    robots: (job) => robots.fetch(job, () => engine.tell({ kind: 'sent', id: job.id })),
    save: async (id, capture, signal) => {
      const { record } = engine.ledger.batchFor(id);
      const path = pathInBatch(record, positionOf(id), await lists.link(id), capture);
      return saver.save(
        { id, folder: record.folder, path, sha256: capture.sha256, read: () => staging.read(id) },
        signal,
      );
    },
    keep: (id) => staging.keep(id),
    discard: (id) => saver.forget(id).then(() => staging.discard(id)),
  });
  return { store, lists, engine, transfers, robots, batches: new Batches(store, lists, engine, closed, lastBatch) };
}
