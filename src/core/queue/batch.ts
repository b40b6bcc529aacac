import type { ListIndex } from '../links/list';
import type { Settings } from '../settings';
import { linkId, positionOf } from './link-id';
import { CODES, markOf, noProgress, outcomeOf, type Mark, type Progress } from './marks';
import { MARKS_PER_CHUNK, type BatchRecord, type MarkChunk, type StoredBatch } from './records';

const NONE = -1;

/** One batch's links on one host. */
export interface Lane {
  readonly batch: Batch;
  readonly host: string;
  readonly first: number;
  last: number;
  /** The position of its first unstarted link, if it has one. */
  cursor: number | undefined;
  readonly progress: Progress;
  /** The id under which the scheduler knows it. */
  offered?: number;
}

/** Whether a batch is unfinished, or finished lately enough to count in its hosts' rows. Others open on demand. */
export function isRecent({ endedAt }: BatchRecord, now: number, settings: Settings): boolean {
  return endedAt === undefined || now - endedAt < settings.forgetAfterMs;
}

/** A batch without its addresses: for each position a mark, a host, and the next position on that host. */
export class Batch {
  readonly record: BatchRecord;
  readonly lanes: Lane[] = [];
  readonly progress = noProgress();
  readonly #entries: Int32Array;
  readonly #next: Int32Array;
  readonly #codes: Uint8Array;
  readonly #changedChunks = new Set<number>();

  constructor({ record, index, marks }: StoredBatch) {
    this.record = record;
    this.#entries = index.entries;
    this.#next = new Int32Array(index.entries.length).fill(NONE);
    this.#codes = new Uint8Array(index.entries.length);
    for (const { id, codes } of marks) this.#codes.set(codes, positionOf(id));
    record.tally = {};
    this.#threadLanes(index);
  }

  /** Whether its links may start. */
  get isGoing(): boolean {
    return !this.record.paused && !this.record.hold;
  }

  idAt(position: number): number {
    return linkId(this.record.id, position);
  }

  /** The position whose result stands for this one: itself, unless it is a repeat. */
  original(position: number): number {
    const entry = this.#entries[position] ?? 0;
    return entry < 0 ? ~entry : position;
  }

  markAt(position: number): Mark {
    return markOf(this.#codes[position]);
  }

  laneAt(position: number): Lane {
    const lane = this.lanes[this.#entries[position] ?? NONE];
    if (!lane) throw new RangeError(`Batch ${this.record.id} has no link at ${position}`);
    return lane;
  }

  *positionsIn(lane: Lane): Generator<number> {
    for (let position = lane.first; position !== NONE; position = this.#next[position] ?? NONE) yield position;
  }

  lastUnstarted(lane: Lane): number | undefined {
    for (let position = lane.last; position >= (lane.cursor ?? Infinity); position--) {
      if (this.#codes[position] === CODES.unstarted && this.laneAt(position) === lane) return position;
    }
    return undefined;
  }

  mark(position: number, mark: Mark): void {
    const lane = this.laneAt(position);
    this.#count(lane, this.markAt(position), -1);
    this.#count(lane, mark, 1);
    this.#codes[position] = CODES[mark];
    this.#changedChunks.add(position - (position % MARKS_PER_CHUNK));

    if (mark === 'unstarted') lane.cursor = Math.min(lane.cursor ?? position, position);
    else if (position === lane.cursor) lane.cursor = this.#nextUnstarted(position);
  }

  takeChangedMarks(): MarkChunk[] {
    const chunks = [];
    for (const first of this.#changedChunks) {
      chunks.push({ id: this.idAt(first), codes: this.#codes.slice(first, first + MARKS_PER_CHUNK) });
    }
    this.#changedChunks.clear();
    return chunks;
  }

  #threadLanes({ hosts, entries }: ListIndex): void {
    for (let position = 0; position < entries.length; position++) {
      const place = entries[position] ?? NONE;
      if (place < 0) {
        this.#codes[position] = CODES.repeat;
        continue;
      }
      let lane = this.lanes[place];
      if (lane) this.#next[lane.last] = position;
      else {
        const host = hosts[place] ?? '';
        lane = { batch: this, host, first: position, last: position, cursor: undefined, progress: noProgress() };
        this.lanes[place] = lane;
      }
      lane.last = position;
      const mark = this.markAt(position);
      if (mark === 'unstarted') lane.cursor ??= position;
      this.#count(lane, mark, 1);
    }
  }

  #nextUnstarted(after: number): number | undefined {
    let position = after;
    while (position !== NONE && this.#codes[position] !== CODES.unstarted) position = this.#next[position] ?? NONE;
    return position === NONE ? undefined : position;
  }

  #count(lane: Lane, mark: Mark, by: number): void {
    const outcome = outcomeOf(mark);
    lane.progress[outcome] += by;
    this.progress[outcome] += by;
    this.record.tally[mark] = (this.record.tally[mark] ?? 0) + by;
  }
}
