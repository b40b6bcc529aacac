import { nextRunAt, type Period, type Watch } from '../../core/source/watch';
import { foundChanges } from '../../core/view/batch-rows';
import type { WatchRow } from '../../protocol';
import type { Engine } from '../engine';
import type { Store } from '../store/store';
import type { BatchKeeper } from './batch-keeper';

interface Ports {
  store: Store;
  engine: Engine;
  batches: BatchKeeper;
  /** Asks to have `runDue` called in this many milliseconds, even if the worker has ended by then. */
  remind: (inMs: number) => void;
}

/** Checks sources again, on a click or by the clock. Its times are the queue's, which never go back. */
export class Watches {
  readonly #ports: Ports;
  #watches: Watch[];
  #last: Promise<unknown> = Promise.resolve();

  constructor(ports: Ports, stored: Watch[]) {
    this.#ports = ports;
    this.#watches = stored;
  }

  get all(): readonly Watch[] {
    return this.#watches;
  }

  rows(): WatchRow[] {
    return this.#watches.map((watch) => ({
      ...watch,
      nextAt: nextRunAt(watch),
      folder: this.#ports.batches.summaryOf(watch.batch)?.record.options.folder ?? '',
    }));
  }

  /** With no period, the batch's source is watched no more. */
  set(batch: number, period: Period | undefined): Promise<void> {
    return this.#inTurn(async () => {
      const lastAt = this.#ports.batches.summaryOf(batch)?.record.createdAt;
      this.#watches = this.#watches.filter((watch) => watch.batch !== batch);
      if (period && lastAt !== undefined) this.#watches.push({ batch, period, lastAt });
      await this.#ports.store.putSingle('watches', this.#watches);
    });
  }

  checkAgain(batch: number): Promise<void> {
    return this.#inTurn(() => this.#run(batch, false));
  }

  runDue(): Promise<void> {
    return this.#inTurn(async () => {
      for (const watch of this.#watches)
        if (nextRunAt(watch) <= this.#ports.engine.now) await this.#run(watch.batch, true);
    });
  }

  /** A run never overlaps the one before it. One that was put off for that is tried again when any batch ends. */
  async #run(id: number, isScheduled: boolean): Promise<void> {
    const { batches, engine, store } = this.#ports;
    const before = batches.summaryOf(id);
    const isUnderWay = [...engine.queue.batches()].some(
      ({ options, phase }) => options.again?.after === id && phase.is !== 'ended',
    );
    if (before?.record.phase.is !== 'ended' || isUnderWay) return;
    const batch = await batches.again(id, isScheduled);
    this.#watches = this.#watches.map((watch) =>
      watch.batch === id ? { ...watch, batch, lastAt: engine.now } : watch,
    );
    await store.putSingle('watches', this.#watches);

    // Hourly checks that find nothing would bury all else. The latest is still needed for comparing.
    const older = batches.summaryOf(before.record.options.again?.after ?? 0);
    if (older?.record.options.again?.isScheduled && !foundChanges(older)) await batches.remove(older.record.id);
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const { engine, remind } = this.#ports;
    const done = this.#last.then(work).finally(() => {
      const coming = this.#watches.map(nextRunAt).filter((at) => at > engine.now);
      remind(Math.min(...coming) - engine.now);
    });
    this.#last = done.catch(() => {});
    return done;
  }
}
