import type { Answer } from '../http/answer';
import type { ListIndex } from '../links/list';
import type { Settings } from '../settings';
import { MINUTE, type Random } from '../time';
import { obey, type Command } from './commands';
import type { Effect, SaveOutcome } from './effects';
import { teachHost } from './host-answers';
import type { Host } from './hosts';
import { Ledger } from './ledger';
import { settleLink } from './link-answers';
import { failOverlong } from './overlong';
import type { BatchOptions, BatchRecord, Changes, Stored, StoredBatch } from './records';
import { Saves } from './saves';
import { startDue } from './starts';

/** Everything that can happen to the queue. */
export type QueueEvent =
  /** Only time has passed. */
  | { kind: 'time' }
  /** A batch is new, or an old one is wanted again. */
  | { kind: 'batch'; batch: StoredBatch }
  /** A batch that has ended is being deleted. */
  | { kind: 'removed'; batch: number }
  | { kind: 'settings'; settings: Settings }
  | { kind: 'command'; command: Command }
  /** A request has really left, which may be a moment after it was asked for. */
  | { kind: 'sent'; id: number }
  | { kind: 'answer'; id: number; answer: Answer }
  | { kind: 'saveEnded'; id: number; outcome: SaveOutcome }
  /** Whether what must be stored can be. While it cannot, nothing starts. */
  | { kind: 'storage'; works: boolean }
  | { kind: 'connection'; seemsOnline: boolean };

export interface Step {
  effects: Effect[];
  /** When to send a `time` event, unless another comes first. */
  deadline: number;
  /** Whether any transfer or save is under way. */
  busy: boolean;
}

export function newBatch(id: number, options: BatchOptions, index: ListIndex, now: number): StoredBatch {
  const size = index.entries.length;
  const record: BatchRecord = { ...options, id, createdAt: now, size, tally: {}, bytes: 0, paused: false };
  return { record, index, marks: [] };
}

/** The whole of Mosey's deciding: it is told the time and what happened, and answers with what to do. */
export class Queue {
  /** For reading only. */
  readonly ledger: Ledger;
  readonly #saves: Saves;
  #storageWorks = true;
  #nextSweepAt = -Infinity;

  constructor(stored: Stored, settings: Settings, random: Random, now: number) {
    this.ledger = new Ledger(stored, settings, random, now);
    this.#saves = new Saves(this.ledger);
  }

  get storageWorks(): boolean {
    return this.#storageWorks;
  }

  handle(event: QueueEvent, now: number): Step {
    const { ledger } = this;
    ledger.now = now;
    this.#apply(event);
    if (now >= this.#nextSweepAt) this.#forgetHosts();
    if (this.#storageWorks) this.#saves.startDue();
    const deadline = this.#storageWorks ? startDue(ledger) : Infinity;
    return { effects: ledger.effects.splice(0), deadline, busy: ledger.flights.size > 0 || this.#saves.busy };
  }

  takeChanges(): Changes {
    const { record, hosts, journal } = this.ledger;
    return { queue: record, ...hosts.takeChanges(), ...journal.take() };
  }

  #apply(event: QueueEvent): void {
    const { ledger } = this;
    switch (event.kind) {
      case 'time':
        return;
      case 'batch':
        return this.#open(event.batch);
      case 'removed': {
        const batch = ledger.batches.get(event.batch);
        return batch && ledger.close(batch);
      }
      case 'settings':
        ledger.settings = event.settings;
        return ledger.scheduler.review();
      case 'command':
        return obey(ledger, event.command);
      case 'sent':
        return this.#sent(event.id);
      case 'answer':
        return this.#answered(event.id, event.answer);
      case 'saveEnded':
        return this.#saves.settle(event.id, event.outcome);
      case 'storage':
        this.#storageWorks = event.works;
        return;
      case 'connection':
        if (event.seemsOnline && !ledger.network.seemsOnline) ledger.network.probeAt(ledger.now);
        ledger.network.seemsOnline = event.seemsOnline;
    }
  }

  #open(stored: StoredBatch): void {
    const { ledger } = this;
    if (ledger.batches.has(stored.record.id)) return;
    const batch = ledger.open(stored);
    if (batch.progress.left === 0) return;
    ledger.journal.batch(batch);
    if (!this.#saves.busy) this.#saves.distrust();
    for (const lane of batch.lanes) failOverlong(ledger, ledger.hostFor(lane.host));
  }

  #sent(id: number): void {
    const flight = this.ledger.flights.get(id);
    if (!flight) return;
    flight.host.record.pace.lastStartAt = this.ledger.now;
    this.ledger.hostChanged(flight.host);
  }

  #answered(id: number, answer: Answer): void {
    const { ledger } = this;
    const link = ledger.links.get(id);
    const flight = ledger.land(id);
    if (!link || !flight) return;
    if (answer.kind === 'unstored') this.#storageWorks = false;
    teachHost(ledger, flight, link, answer);
    settleLink(ledger, flight, link, answer);
  }

  #forgetHosts(): void {
    const { hosts, scheduler, settings, now } = this.ledger;
    const isIdle = ({ record, lanes }: Host): boolean =>
      [...lanes].every(({ progress }) => progress.left === 0) &&
      ['inactive', 'unknown'].includes(scheduler.stateOf(record.key, now).is);
    for (const key of hosts.forget(now, settings, isIdle)) scheduler.forget(key);
    this.#nextSweepAt = now + MINUTE;
  }
}
