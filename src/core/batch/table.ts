import { Pending } from '../base/pending';
import { REASONS, type LeftOutReason } from '../link/left-out';
import { CODES, noProgress, outcomeOf, statusOf, type LinkStatus, type Progress } from '../link/status';
import type { ListIndex } from '../lists/list';

const NONE = -1;
export const STATUSES_PER_CHUNK = 1024;

/**
 * A link's code is its status in the low byte, why it was left out in the next five bits, and these: it gave the same as
 * another link; it is fetched, and not in its archive yet; the user has taken it after all.
 */
const BITS = { flagged: 2 ** 15, unwritten: 2 ** 14, insisted: 2 ** 13 };
const REASON = 2 ** 8;
export type Bit = keyof typeof BITS;

/** One batch's links on one host: its entries, or its pages' parts. */
export interface Lane {
  readonly batch: number;
  readonly host: string;
  readonly holdsParts: boolean;
  readonly first: number;
  readonly last: number;
  /** The position of its first unstarted link, if it has one. */
  readonly cursor: number | undefined;
  readonly progress: Readonly<Progress>;
}

type OwnLane = { -readonly [Key in keyof Lane]: Lane[Key] } & { progress: Progress };

export interface StatusChunk {
  /** The position of its first link. */
  first: number;
  codes: Uint16Array;
}

export interface Counts extends Record<Exclude<Bit, 'insisted'>, number> {
  /** Positions in the list, repeats and parts included. The other counts leave parts out. */
  size: number;
  parts: number;
  tally: Partial<Record<LinkStatus, number>>;
  leftOut: Partial<Record<LeftOutReason, number>>;
}

export const noCounts = (): Counts => ({ size: 0, parts: 0, tally: {}, leftOut: {}, flagged: 0, unwritten: 0 });

/** A batch's links without their addresses: for each position a status, a lane, and the next position in that lane. */
export class LinkTable {
  readonly #batch: number;
  readonly #lanes: OwnLane[] = [];
  readonly #places = new Map<string, number>();
  readonly #progress = noProgress();
  readonly #counts = noCounts();
  /** Each position's place in `#lanes`; for a repeat, `~position` of the first occurrence. */
  #entries = new Int32Array(0);
  #next = new Int32Array(0);
  #codes = new Uint16Array(0);
  readonly #changedChunks = new Pending<number>();

  constructor(batch: number, indexes: ListIndex[], chunks: StatusChunk[]) {
    this.#batch = batch;
    this.#makeRoom(indexes.reduce((sum, { entries }) => sum + entries.length, 0));
    for (const { first, codes } of chunks) this.#codes.set(codes, first);
    for (const index of indexes) this.append(index);
  }

  get lanes(): readonly Lane[] {
    return this.#lanes;
  }

  get progress(): Readonly<Progress> {
    return this.#progress;
  }

  get counts(): Readonly<Counts> {
    return this.#counts;
  }

  /** The position whose result stands for this one: itself, unless it is a repeat. */
  original(position: number): number {
    const entry = this.#entries[position] ?? 0;
    return entry < 0 ? ~entry : position;
  }

  statusAt(position: number): LinkStatus {
    return statusOf((this.#codes[position] ?? 0) % REASON);
  }

  /** None for a link that is not left out. */
  reasonAt(position: number): LeftOutReason | undefined {
    const place = Math.floor(((this.#codes[position] ?? 0) % BITS.insisted) / REASON);
    return this.statusAt(position) === 'leftOut' ? REASONS[place] : undefined;
  }

  isPart(position: number): boolean {
    return this.#lanes[this.#entries[position] ?? NONE]?.holdsParts ?? false;
  }

  has(position: number, bit: Bit): boolean {
    return ((this.#codes[position] ?? 0) & BITS[bit]) !== 0;
  }

  laneAt(position: number): Lane {
    return this.#laneAt(position);
  }

  *positionsIn(lane: Lane): Generator<number> {
    for (let position = lane.first; position !== NONE; position = this.#next[position] ?? NONE) yield position;
  }

  *positionsWith(bit: Bit): Generator<number> {
    for (let position = 0; position < this.#counts.size; position++) if (this.has(position, bit)) yield position;
  }

  lastUnstarted(lane: Lane, upTo: number): number | undefined {
    for (let position = upTo; position >= (lane.cursor ?? Infinity); position--) {
      if (this.statusAt(position) === 'unstarted' && this.#laneAt(position) === lane) return position;
    }
    return undefined;
  }

  /** Adds a segment to the end of the list, and returns the lanes that it added to. */
  append({ hosts, entries, holdsParts = false }: ListIndex): Lane[] {
    const first = this.#counts.size;
    this.#makeRoom(first + entries.length);
    this.#counts.size += entries.length;
    if (holdsParts) this.#counts.parts += entries.length;
    const places: number[] = [];
    for (let position = first; position < this.#counts.size; position++) {
      const entry = entries[position - first] ?? NONE;
      this.#entries[position] =
        entry < 0 ? ~(first + ~entry) : (places[entry] ??= this.#placeOf(hosts[entry] ?? '', holdsParts, position));
      this.#next[position] = NONE;
      if (entry < 0) this.#codes[position] = CODES.repeat;
      else this.#thread(position);
    }
    return places.flatMap((place) => this.#lanes[place] ?? []);
  }

  setStatus(position: number, status: LinkStatus, reason: LeftOutReason = 'unstated'): void {
    const lane = this.#laneAt(position);
    const flag = outcomeOf(status) === 'done' && this.has(position, 'flagged') ? BITS.flagged : 0;
    const kept = flag | ((this.#codes[position] ?? 0) & BITS.insisted);
    this.#set(position, CODES[status] | (REASONS.indexOf(reason) * REASON) | kept);
    if (status === 'unstarted') lane.cursor = Math.min(lane.cursor ?? position, position);
    else if (position === lane.cursor) lane.cursor = this.#nextUnstarted(position);
  }

  /** Only a link that has its file, or is about to, or is left out, can be given a bit. */
  setBit(position: number, bit: Bit, on: boolean): void {
    const [status, code = 0] = [this.statusAt(position), this.#codes[position]];
    if (status === 'started' || outcomeOf(status) === 'done')
      this.#set(position, on ? code | BITS[bit] : code & ~BITS[bit]);
  }

  takeChanges(): StatusChunk[] {
    return this.#changedChunks.take().map((first) => ({
      first,
      codes: this.#codes.slice(first, Math.min(first + STATUSES_PER_CHUNK, this.#counts.size)),
    }));
  }

  #laneAt(position: number): OwnLane {
    const lane = this.#lanes[this.#entries[position] ?? NONE];
    if (!lane) throw new RangeError(`Batch ${this.#batch} has no link at ${position}`);
    return lane;
  }

  #makeRoom(size: number): void {
    if (size <= this.#codes.length) return;
    const room = Math.max(size, 2 * this.#codes.length);
    const [entries, next, codes] = [new Int32Array(room), new Int32Array(room), new Uint16Array(room)];
    entries.set(this.#entries);
    next.set(this.#next);
    codes.set(this.#codes);
    [this.#entries, this.#next, this.#codes] = [entries, next, codes];
  }

  #placeOf(host: string, holdsParts: boolean, position: number): number {
    const key = holdsParts ? `parts ${host}` : host;
    if (!this.#places.has(key)) {
      this.#places.set(key, this.#lanes.length);
      this.#lanes.push({
        batch: this.#batch,
        host,
        holdsParts,
        first: position,
        last: position,
        cursor: undefined,
        progress: noProgress(),
      });
    }
    return this.#places.get(key) ?? NONE;
  }

  #thread(position: number): void {
    const lane = this.#laneAt(position);
    if (lane.last < position) this.#next[lane.last] = position;
    lane.last = position;
    if (this.statusAt(position) === 'unstarted') lane.cursor ??= position;
    this.#count(position, 1);
  }

  #nextUnstarted(after: number): number | undefined {
    let position = after;
    while (position !== NONE && this.statusAt(position) !== 'unstarted') position = this.#next[position] ?? NONE;
    return position === NONE ? undefined : position;
  }

  #set(position: number, code: number): void {
    this.#count(position, -1);
    this.#codes[position] = code;
    this.#count(position, 1);
    this.#changedChunks.add(position - (position % STATUSES_PER_CHUNK));
  }

  #count(position: number, by: number): void {
    const [counts, status] = [this.#counts, this.statusAt(position)];
    const outcome = outcomeOf(status);
    const lane = this.#laneAt(position);
    // What is left out is no work, done or to do.
    const work = status === 'leftOut' ? 0 : by;
    lane.progress[outcome] += work;
    if (lane.holdsParts) return;
    this.#progress[outcome] += work;
    counts.tally[status] = (counts.tally[status] ?? 0) + by;
    const reason = status === 'leftOut' && this.reasonAt(position);
    if (reason) counts.leftOut[reason] = (counts.leftOut[reason] ?? 0) + by;
    if (this.has(position, 'flagged')) counts.flagged += by;
    if (this.has(position, 'unwritten')) counts.unwritten += by;
  }
}

export type TableView = Omit<LinkTable, 'append' | 'setStatus' | 'setBit' | 'takeChanges'>;
