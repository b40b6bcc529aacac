import pLimit from 'p-limit';
import type { BatchView } from '../../core/batch/batch';
import { lastReceipts, type BatchSummary } from '../../core/batch/record';
import { formatOf } from '../../core/output/formats';
import { folderOnDisk } from '../../core/output/preview';
import { addRun, membersOf, type Member } from '../../core/source/members';
import { hasNews, nextRunAt, trustsDates, withRun, type Period, type Source } from '../../core/source/source';
import type { Again, BatchOptions } from '../../core/output/batch-options';
import { nameOfTake, takeOf, type Choices } from '../../core/take/takes';
import { withoutLikelySecrets } from '../../core/url/secrets';
import { runOf } from '../../core/view/batch-rows';
import { wholeSha256 } from '../../platform/threads/sha256';
import type { BatchKeeper } from '../batches/batch-keeper';
import type { Destinations } from '../destinations/destinations';
import type { Engine } from '../engine';
import type { Receipts, Row } from '../outputs/receipts';
import { placeOfArchives } from '../store/site-files';
import type { Store } from '../store/store';
import { seenIn } from './comparer';
import { takeOver } from './descriptions';
import type { PackedList, SourceRow } from '../../protocol';
import { chunksOf } from '../store/chunks';

interface Ports {
  store: Store;
  engine: Engine;
  batches: BatchKeeper;
  receipts: Receipts;
  destinations: Destinations;
  /** Asks to have `runDue` called in this many milliseconds, even if the worker has ended by then. */
  remind: (inMs: number) => void;
}

/** The one owner of sources. A batch becomes one when it is first checked or watched. Its times are the queue's, which never go back. */
export class Sources {
  readonly #ports: Ports;
  readonly #all: Map<number, Source>;
  readonly #turn = pLimit(1);
  /** Apart from the other turns, as a run that has just begun waits for it. */
  readonly #folding = pLimit(1);

  constructor(ports: Ports, stored: Source[]) {
    this.#ports = ports;
    this.#all = new Map(stored.map((source) => [source.id, source]));
    // The worker may have ended between the start of a run and the note of it.
    for (const {
      record: { id, options },
    } of ports.batches.summaries) {
      const source = this.#all.get(options.again?.source ?? 0);
      if (source && id > source.batch)
        this.#all.set(source.id, { ...source, batch: id, spent: [...source.spent, source.batch].filter(Boolean) });
    }
  }

  get watched(): Source[] {
    return [...this.#all.values()].filter(({ period }) => period);
  }

  /** The batches that are not to be listed. */
  get hidden(): number[] {
    return [...this.#all.values()].flatMap(({ batch, spent, isPutAway }) => (isPutAway ? [batch, ...spent] : spent));
  }

  /** Those that are watched, and those of these batches. */
  rows(batches: number[]): SourceRow[] {
    return [...this.#all.values()]
      .filter(({ period, batch }) => period ?? batches.includes(batch))
      .flatMap((source) => {
        const [{ batch, runs, period, isPutAway }, summary] = [source, this.#ports.batches.summaryOf(source.batch)];
        if (!summary) return [];
        const latest = runOf(summary);
        return {
          batch,
          runs,
          period,
          isPutAway,
          latest,
          folder: summary.record.options.folder,
          nextAt: period && nextRunAt(source, latest),
        };
      });
  }

  /** Starts a batch. Links and a take that their folder has had before, here or elsewhere, are a run of that source. */
  async start(list: PackedList, chosen: BatchOptions): Promise<number> {
    const { batches, store } = this.#ports;
    if (!takeOf(chosen).findsBy || formatOf(chosen)) return batches.add(list, chosen);
    const options = { ...chosen, folder: folderOnDisk(chosen.folder), sourceKey: await sourceKeyOf(list, chosen) };
    if (chosen.savedBefore === 'again') return batches.add(list, options);
    return this.#inTurn(async () => {
      const isSame = ({ record: { options: other } }: BatchSummary): boolean =>
        (['sourceKey', 'folder', 'template', 'destination', 'container'] as const).every(
          (name) => other[name] === options[name],
        );
      const [last] = batches.summaries.filter(isSame).sort((a, b) => b.record.id - a.record.id);
      const isFree =
        last?.record.phase.is === 'ended' &&
        (options.order === undefined || last.record.options.order !== options.order);
      if (isFree) return this.#run(this.#sourceOf(last.record.id), list, options, {});
      const found = last ? undefined : await takeOver(this.#ports, options);
      if (!found) return batches.add(list, options);
      const source = { id: await batches.reserveId(), batch: 0, spent: [], runs: [] };
      await store.sources.put(source, found.members);
      const batch = await batches.add(list, { ...options, again: { source: source.id, receipts: found.receipts } });
      await this.#put({ ...source, batch });
      return batch;
    });
  }

  /** Answers with the batch of the source's latest run, which is a new one unless that is still under way. */
  check(batch: number, changes?: Choices): Promise<number> {
    return this.#inTurn(() => this.#check(this.#sourceOf(batch), false, changes));
  }

  /** With no period, it is watched no more. */
  watch(batch: number, period: Period | undefined): Promise<void> {
    return this.#inTurn(async () => {
      const source = this.#sourceOf(batch);
      await (!period && source.isPutAway ? this.#delete(source) : this.#put({ ...source, period }));
    });
  }

  /** Takes a batch that has ended off the list. A source that is watched lives on. */
  remove(batch: number): Promise<void> {
    return this.#inTurn(async () => {
      const source = this.#sourceOf(batch);
      if (source.batch !== batch || this.#ports.batches.summaryOf(batch)?.record.phase.is !== 'ended') return;
      await (source.period ? this.#put({ ...source, isPutAway: true }) : this.#delete(source));
    });
  }

  runDue(): Promise<void> {
    return this.#inTurn(async () => {
      for (const { id } of this.#all.values()) await this.#fold(id);
      for (const source of this.watched)
        if (this.#nextRunOf(source) <= this.#ports.engine.now) await this.#check(source, true);
    });
  }

  /** Settles once the runs before this one have been taken into their source. An earlier one is being taken in itself. */
  async readyFor(id: number, batch: number): Promise<void> {
    if (this.#all.get(id)?.batch === batch) await this.#fold(id);
  }

  /** Takes what a source's earlier runs have found into it, and deletes their batches. */
  #fold(id: number): Promise<void> {
    return this.#folding(async () => {
      for (const batch of this.#all.get(id)?.spent ?? []) await this.#foldOne(id, batch);
    });
  }

  async #foldOne(id: number, spent: number): Promise<void> {
    const { batches, receipts } = this.#ports;
    const batch = await batches.open(spent);
    const run = batch && runOf(batch.summary);
    const last = this.#all.get(id)?.runs.at(-1);
    // The worker may have ended between noting it and deleting it.
    if (batch && run && run.at > (last?.at ?? -Infinity)) {
      const { options, record } = batch;
      // An item that was gone may be back as it was, which is no news.
      const isQuiet = last && run.news && !hasNews(run.news) && !this.#sourceOf(spent).hasGone;
      const members = isQuiet ? undefined : await this.#membersAfter(id, batch, await receipts.all(batch));
      const { datesHeld } = record.comparison ?? {};
      const source = this.#sourceOf(spent);
      const datesProvedAt =
        datesHeld === false ? undefined : datesHeld && !options.again?.trustsDates ? run.at : source.datesProvedAt;
      await this.#put(
        { ...source, runs: withRun(source.runs, run), datesProvedAt, hasGone: members?.some(({ isGone }) => isGone) },
        members,
      );
    }
    await batches.remove(spent);
    const source = this.#all.get(id);
    if (source) await this.#put({ ...source, spent: source.spent.filter((one) => one !== spent) });
  }

  async #membersAfter(id: number, batch: BatchView, rows: Row[]): Promise<Member[]> {
    const { store } = this.#ports;
    const members = membersOf(await store.sources.members(id));
    addRun(members, seenIn(rows));
    if (formatOf(batch.options))
      await store.history.add(
        placeOfArchives(id),
        rows.flatMap(({ result }) => result?.file ?? []),
      );
    return [...members.values()];
  }

  /** A run never overlaps the one before it. One that was put off for that is tried again when any batch ends. */
  async #check(source: Source, isScheduled: boolean, changes?: Choices): Promise<number> {
    const { batches } = this.#ports;
    const record = batches.summaryOf(source.batch)?.record;
    if (record?.phase.is !== 'ended') return source.batch;
    const list = await batches.sourceOf(source.batch);
    const { findsBy } = takeOf(record.options);
    const sourceKey =
      findsBy && !formatOf(record.options)
        ? (record.options.sourceKey ?? (await sourceKeyOf(list, record.options)))
        : undefined;
    const options = {
      ...record.options,
      ...changes,
      sourceKey,
      order: undefined,
      clicked: undefined,
      tabId: undefined,
      savedBefore: undefined,
    };
    // What an archive holds was made with other choices.
    return this.#run(source, list, options, { isScheduled, isAfresh: changes && formatOf(options) && true });
  }

  async #run(
    before: Source,
    list: PackedList,
    options: BatchOptions,
    how: Pick<Again, 'isScheduled' | 'isAfresh'>,
  ): Promise<number> {
    const { batches, destinations, engine, store } = this.#ports;
    await this.#fold(before.id);
    const source = this.#all.get(before.id) ?? before;
    const record = batches.summaryOf(source.batch)?.record;
    if (!record) throw new RangeError(`There is no batch ${source.batch}`);
    const archives = [
      ...(record.options.again?.archives ?? []),
      ...record.written.flatMap(({ archive }) => archive ?? []),
    ];
    // A folder that cannot be read now holds the batch, and says so.
    const conditions = await Promise.all(
      archives.map(async (one) =>
        destinations
          .of(options)
          .conditionOf?.(one)
          .catch(() => undefined),
      ),
    );
    const whole = archives.filter((_, nth) => (conditions[nth] ?? 'same') === 'same');
    const { datesHeld } = record.comparison ?? {};
    const again = {
      source: source.id,
      receipts: lastReceipts(record),
      archives: whole,
      isScheduled: how.isScheduled,
      // One that could not be checked has not made up for what was lost.
      isAfresh:
        how.isAfresh === true ||
        whole.length < archives.length ||
        (record.options.again?.isAfresh === true && record.written.every(({ archive }) => !archive)),
      trustsDates:
        datesHeld !== false &&
        (trustsDates(source, engine.now) || (datesHeld === true && !record.options.again?.trustsDates)),
    };
    await this.#put(source);
    const batch = await batches.add(list, { ...options, again }, [], (id) =>
      this.#all.set(source.id, { ...source, batch: id, spent: [source.batch], isPutAway: undefined }),
    );
    await store.sources.put(this.#sourceOf(batch));
    await this.#fold(source.id);
    return batch;
  }

  #sourceOf(batch: number): Source {
    const known = [...this.#all.values()].find(
      (one) => one.id === batch || one.batch === batch || one.spent.includes(batch),
    );
    return known ?? { id: batch, batch, spent: [], runs: [] };
  }

  #nextRunOf(source: Source): number {
    const summary = this.#ports.batches.summaryOf(source.batch);
    return summary ? nextRunAt(source, runOf(summary)) : Infinity;
  }

  async #put(source: Source, members?: Member[]): Promise<void> {
    this.#all.set(source.id, source);
    await this.#ports.store.sources.put(source, members);
  }

  async #delete({ id, batch }: Source): Promise<void> {
    const { store, batches } = this.#ports;
    await this.#fold(id);
    this.#all.delete(id);
    await Promise.all([store.sources.remove(id), store.history.forgetAll(placeOfArchives(id))]);
    await batches.remove(batch);
  }

  #inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const { engine, remind } = this.#ports;
    return this.#turn(work).finally(() => {
      const coming = this.watched.map((source) => this.#nextRunOf(source)).filter((at) => at > engine.now);
      remind(Math.min(...coming) - engine.now);
    });
  }
}

/** It is a file's name, so the same links and take must give the same in every release. */
async function sourceKeyOf(list: PackedList, options: BatchOptions): Promise<string> {
  const urls = [];
  for await (const { links } of chunksOf(list)) for (const { url } of links) urls.push(withoutLikelySecrets(url));
  return (await wholeSha256(new TextEncoder().encode([nameOfTake(options), ...urls].join('\n')))).slice(0, 16);
}
