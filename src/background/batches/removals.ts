import { SECOND } from '../../core/base/time';
import { Sources } from '../sources/sources';
import type { Store } from '../store/store';
import type { BatchKeeper } from './batch-keeper';

/** Within the time that an idle worker lives. */
const UNDO_MS = 25 * SECOND;

interface Ports {
  store: Store;
  batches: BatchKeeper;
  sources: Sources;
  changed(): void;
}

/** Batches that the user has removed, and can still have back. */
export class Removals {
  readonly #ports: Ports;
  readonly #timers = new Map<number, ReturnType<typeof setTimeout>>();

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  get ids(): number[] {
    return [...this.#timers.keys()];
  }

  /** Finishes what an earlier worker left. */
  async resume(): Promise<void> {
    const left = (await this.#ports.store.single('removed')) ?? [];
    for (const id of left) await this.#purge(id);
  }

  async remove(id: number): Promise<void> {
    if (this.#timers.has(id) || this.#ports.batches.summaryOf(id)?.record.phase.is !== 'ended') return;
    this.#timers.set(
      id,
      setTimeout(() => void this.#purge(id).catch(console.error), UNDO_MS),
    );
    await this.#ports.store.putRemoved(this.ids);
  }

  async undo(id: number): Promise<void> {
    clearTimeout(this.#timers.get(id));
    this.#timers.delete(id);
    await this.#ports.store.putRemoved(this.ids);
  }

  async #purge(id: number): Promise<void> {
    await this.#ports.sources.remove(id);
    await this.undo(id);
    this.#ports.changed();
  }
}
