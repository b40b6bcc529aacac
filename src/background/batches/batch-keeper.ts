import type { BatchView } from '../../core/batch/batch';
import { newBatch, type BatchSummary } from '../../core/batch/record';
import type { Loaded } from '../../core/copy/part';
import type { Capture } from '../../core/http/hop';
import { linkId } from '../../core/link/id';
import { asGiven } from '../../core/link/link';
import { treatmentOf } from '../../core/link/role';
import type { LinkStatus } from '../../core/link/status';
import { ListBuilder } from '../../core/lists/list';
import type { BatchOptions } from '../../core/output/batch-options';
import { formatOf } from '../../core/output/formats';
import { folderOnDisk } from '../../core/output/preview';
import { takeOf, type Choices } from '../../core/take/takes';
import { packList, type PackedList } from '../../protocol';
import type { Destinations } from '../destinations/destinations';
import type { Engine } from '../engine';
import { PageParts } from '../outputs/page-parts';
import { stage, type Bytes, type Staging } from '../staging/staging';
import { chunksOf, keysOf } from '../store/chunks';
import type { Lists } from '../store/lists';
import type { ClosedBatch, Store } from '../store/store';

interface Ports {
  store: Store;
  lists: Lists;
  engine: Engine;
  staging: Staging;
  pageParts: PageParts;
  destinations: Destinations;
  added?: () => void;
}

/** A body that a link has already, so that it need not be fetched. */
export interface GivenBody {
  capture: Omit<Capture, 'sha256'>;
  bytes: Bytes;
  parts?: Loaded[];
}

/** Adds, reopens and removes batches. */
export class BatchKeeper {
  readonly #ports: Ports;
  readonly #closed: Map<number, ClosedBatch>;
  #lastId: number;

  constructor(ports: Ports, closed: ClosedBatch[], lastId: number) {
    this.#ports = ports;
    this.#closed = new Map(closed.map((batch) => [batch.record.id, batch]));
    this.#lastId = lastId;
  }

  get closed(): ClosedBatch[] {
    return [...this.#closed.values()];
  }

  get summaries(): BatchSummary[] {
    return [...this.#closed.values(), ...Array.from(this.#ports.engine.queue.batches(), ({ summary }) => summary)];
  }

  /** An id that no batch will have. */
  async reserveId(): Promise<number> {
    const id = ++this.#lastId;
    await this.#ports.store.putLastBatch(id);
    return id;
  }

  /** `bodies` are those of the list's first links. `stored` is told its id just before it starts. */
  async add(
    list: PackedList,
    chosen: BatchOptions,
    bodies: GivenBody[] = [],
    stored?: (id: number) => void,
  ): Promise<number> {
    const { store, engine, staging } = this.#ports;
    if (list.index.entries.length === 0) throw new RangeError('A batch needs a link');
    const isTheSame = ({ options }: BatchView): boolean =>
      options.order === chosen.order && options.container === chosen.container;
    const added = chosen.order === undefined ? undefined : [...engine.queue.batches()].find(isTheSame);
    if (added) return added.id;
    const options = { ...chosen, folder: folderOnDisk(chosen.folder) };
    const take = takeOf(options);
    const skips = options.savedBefore === 'skip' && !formatOf(options) && !take.findsBy;
    const skipped = skips ? (await store.history.match(options, list)).positions : [];
    const seen = take.findsBy ? [{ first: 0, keys: await keysOf(list, take) }] : [];
    const id = ++this.#lastId;
    const batch = newBatch(id, options, { indexes: [list.index], seen }, engine.now, skipped);
    const given = [];
    for (const [position, { capture, bytes, parts }] of bodies.entries()) {
      const { sha256 } = await stage(staging, linkId(id, position), [bytes]);
      await staging.keep(linkId(id, position));
      this.#ports.pageParts.offer(id, capture.reply.url, parts);
      given.push({ ...capture, sha256 });
    }
    await store.addBatch(batch, list);
    stored?.(id);
    engine.tell({ kind: 'batch', batch, given });
    this.#ports.added?.();
    return id;
  }

  /** Starts a batch in the same place that takes those of this one's links which ended in one way, with other choices. */
  async takeAgain(id: number, statuses: LinkStatus[], choices: Choices): Promise<void> {
    const batch = await this.open(id);
    if (!batch) return;
    const list = new ListBuilder(false);
    for await (const { first, links } of this.#ports.lists.all(id)) {
      for (const [nth, link] of links.entries())
        if (treatmentOf(link).isOwn && statuses.includes(batch.table.statusAt(first + nth)))
          list.add(0, link.url, asGiven(link));
    }
    const { chunks, index } = list.finish();
    const { folder, subfolder, template, saveAs, destination, container } = batch.options;
    await this.add(packList(chunks, index), {
      folder,
      subfolder,
      template,
      saveAs,
      destination,
      container,
      ...choices,
    });
  }

  /** The list that a batch was given, without what it found. */
  async sourceOf(id: number): Promise<PackedList> {
    const segment = await this.#ports.store.segmentAt(linkId(id, 0));
    if ('ends' in segment && !segment.isOfFormat2)
      return { chunks: segment.chunks, ends: segment.ends, index: segment.index };
    const chunks = [];
    for await (const { links } of chunksOf(segment)) chunks.push(JSON.stringify(links));
    return packList(chunks, segment.index);
  }

  summaryOf(id: number): BatchSummary | undefined {
    return this.#ports.engine.queue.batch(id)?.summary ?? this.#closed.get(id);
  }

  async open(id: number): Promise<BatchView | undefined> {
    const { store, engine } = this.#ports;
    const record = this.#closed.get(id)?.record;
    const batch = record && (await store.loadBatch(record));
    if (batch && this.#closed.delete(id)) engine.tell({ kind: 'batch', batch });
    return engine.queue.batch(id);
  }

  async remove(id: number): Promise<void> {
    const { store, engine } = this.#ports;
    if ((engine.queue.batch(id)?.phase.is ?? 'ended') !== 'ended') return;
    this.#closed.delete(id);
    engine.tell({ kind: 'removed', batch: id });
    // Changes that were still to be stored would bring it back.
    if (await engine.commit()) await store.removeBatch(id);
  }
}
