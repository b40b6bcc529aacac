import { Pending } from '../base/pending';
import { Batch, type BatchObserver } from '../batch/batch';
import { isRecent, type BatchData } from '../batch/record';
import type { Lane } from '../batch/table';
import type { Hosts } from '../host/hosts';
import type { Reason } from '../host/limits';
import { batchOf, linkId, positionOf, RANK } from '../link/id';
import { totalOf } from '../link/status';
import type { Scheduler } from '../schedule/scheduler';
import type { Present } from '../settings/present';
import type { BatchChanges } from './changes';

const NO_LANES: ReadonlySet<Lane> = new Set();

/** The open batches. The scheduler holds a ticket for the first unstarted link of each lane of those that are going. */
export class Batches {
  readonly #present: Present;
  readonly #hosts: Hosts;
  readonly #scheduler: Scheduler<Reason>;
  readonly #observer: BatchObserver;
  readonly #open = new Map<number, Batch>();
  readonly #unended = new Set<Batch>();
  readonly #changed = new Pending<Batch>();
  /** By the key of their host. */
  readonly #lanes = new Map<string, Set<Lane>>();
  readonly #tickets = new Map<Lane, number>();

  constructor(present: Present, hosts: Hosts, scheduler: Scheduler<Reason>, phaseChanged: (batch: Batch) => void) {
    this.#present = present;
    this.#hosts = hosts;
    this.#scheduler = scheduler;
    this.#observer = {
      changed: (batch) => this.#changed.add(batch),
      laneChanged: (batch, lane) => this.#offer(batch, lane),
      phaseChanged: (batch) => {
        this.#sort(batch);
        for (const lane of batch.table.lanes) if (lane.cursor !== undefined) this.#offer(batch, lane);
        phaseChanged(batch);
      },
    };
  }

  get unended(): ReadonlySet<Batch> {
    return this.#unended;
  }

  all(): Iterable<Batch> {
    return this.#open.values();
  }

  find(id: number): Batch | undefined {
    return this.#open.get(id);
  }

  /** The batch of a link, or with `'batch'`, the one with this id. */
  of(id: number, idOf: 'link' | 'batch' = 'link'): Batch {
    const batch = this.#open.get(idOf === 'link' ? batchOf(id) : id);
    if (!batch) throw new RangeError(`The batch of ${idOf} ${id} is not open`);
    return batch;
  }

  laneOf(id: number): Lane {
    return this.of(id).table.laneAt(positionOf(id));
  }

  lanesAt(key: string): ReadonlySet<Lane> {
    return this.#lanes.get(key) ?? NO_LANES;
  }

  /** The highest id that a host has queued. */
  lastAt(key: string): number {
    let last = 0;
    for (const lane of this.lanesAt(key)) last = Math.max(last, linkId(lane.batch, lane.last));
    return last;
  }

  rankOf(id: number): number {
    const part = this.laneOf(id).holdsParts ? RANK.part : 0;
    return id + part + (this.of(id).options.clicked ? RANK.clicked : 0);
  }

  open(data: BatchData): Batch {
    const batch = new Batch(data, this.#observer);
    const { now, settings } = this.#present;
    this.#open.set(batch.id, batch);
    this.#sort(batch);
    if (isRecent(batch.phase, now, settings.forgetAfterMs))
      for (const lane of batch.table.lanes) this.#offer(batch, lane);
    return batch;
  }

  /** Drops a batch that has ended. */
  close(batch: Batch): void {
    if (this.#unended.has(batch)) return;
    this.#open.delete(batch.id);
    for (const lane of batch.table.lanes) this.#lanes.get(this.#hosts.keyOf(lane.host))?.delete(lane);
  }

  forgetHost(key: string): void {
    this.#lanes.delete(key);
  }

  /** The names of all hosts that have lanes. */
  hostNames(): string[] {
    return [...this.#lanes.values()].flatMap((lanes) => Array.from(lanes, ({ host }) => host));
  }

  /** Hands each lane to the host that its name belongs to now. */
  regroup(): void {
    for (const [key, lanes] of this.#lanes) {
      for (const lane of lanes) {
        if (this.#hosts.keyOf(lane.host) === key) continue;
        lanes.delete(lane);
        this.#withdraw(lane);
        this.#offer(this.of(lane.batch, 'batch'), lane);
      }
    }
  }

  takeChanges(): BatchChanges {
    const changes: BatchChanges = { batches: [], statuses: [], found: [] };
    for (const batch of this.#changed.take()) {
      const { statuses, found } = batch.takeChanges();
      changes.batches.push(batch.summary);
      for (const { first, codes } of statuses) changes.statuses.push({ batch: batch.id, first, codes });
      changes.found.push(...found);
    }
    return changes;
  }

  #sort(batch: Batch): void {
    if (batch.phase.is === 'ended') this.#unended.delete(batch);
    else this.#unended.add(batch);
  }

  #withdraw(lane: Lane): void {
    const id = this.#tickets.get(lane);
    if (id !== undefined) this.#scheduler.remove(id);
    this.#tickets.delete(lane);
  }

  #offer(batch: Batch, lane: Lane): void {
    // A host that is only linked to is none of the queue's.
    if (totalOf(lane.progress) === 0) return;
    const { key } = this.#hosts.named(lane.host);
    if (!this.#lanes.get(key)?.add(lane)) this.#lanes.set(key, new Set([lane]));
    const id = batch.isGoing && lane.cursor !== undefined ? batch.idAt(lane.cursor) : undefined;
    if (id === this.#tickets.get(lane)) return;
    this.#withdraw(lane);
    if (id === undefined) return;
    this.#scheduler.add({ id, host: key, rank: this.rankOf(id) });
    this.#tickets.set(lane, id);
  }
}
