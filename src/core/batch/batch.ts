import { MAX_DRY_PAGES, MAX_LINKS } from '../base/limits';
import type { Frozen } from '../base/readonly';
import type { Admitted } from '../link/answer';
import { linkId } from '../link/id';
import { OF_ONE_SIGHTING, type LeftOutReason } from '../link/left-out';
import { dryPagesOf } from '../link/role';
import { outcomeOf, type LinkStatus } from '../link/status';
import { ListBuilder } from '../lists/list';
import type { BatchOptions } from '../output/batch-options';
import { boundOf, takeOf, type Choices } from '../take/takes';
import { DryLists } from './dry-lists';
import { nextPhase, type BatchEvent, type Phase } from './life';
import type { BatchData, BatchRecord, BatchSummary, Comparison, FoundSegment, Written } from './record';
import { Seen } from './seen';
import { LinkTable, type Bit, type Lane, type StatusChunk, type TableView } from './table';

const QUIET_PAGES = 10;

/** Told of each change, by the batch itself. */
export interface BatchObserver {
  changed(batch: Batch): void;
  laneChanged(batch: Batch, lane: Lane): void;
  phaseChanged(batch: Batch): void;
}

/** The one owner of a batch's record and table. */
export class Batch {
  readonly id: number;
  readonly #record: BatchRecord;
  readonly #table: LinkTable;
  readonly #seen: Seen;
  readonly #observer: BatchObserver;
  readonly #found: FoundSegment[] = [];
  #dryLists = new DryLists();
  /** How many of its pages in a row have named nothing new. */
  #quietPages = 0;

  constructor({ record, indexes, statuses, seen }: BatchData, observer: BatchObserver) {
    this.id = record.id;
    this.#record = record;
    this.#table = new LinkTable(record.id, indexes, statuses);
    this.#seen = new Seen(seen);
    this.#observer = observer;
  }

  get record(): Frozen<BatchRecord> {
    return this.#record;
  }

  get options(): Readonly<BatchOptions> {
    return this.#record.options;
  }

  get phase(): Phase {
    return this.#record.phase;
  }

  get table(): TableView {
    return this.#table;
  }

  get summary(): BatchSummary {
    return { record: this.#record, counts: this.#table.counts };
  }

  /** Whether its links may start. */
  get isGoing(): boolean {
    return this.phase.is === 'fetching';
  }

  /** Whether it may well find more pages than it knows of. */
  get isGrowing(): boolean {
    const isQuiet = this.#quietPages >= Math.min(QUIET_PAGES, this.#table.progress.left);
    return takeOf(this.options).findsBy === 'pages' && !isQuiet && this.#room > 0;
  }

  idAt(position: number): number {
    return linkId(this.id, position);
  }

  tell(event: BatchEvent): void {
    const phase = nextPhase(this.phase, event);
    if (phase === this.phase) return;
    this.#change({ phase, hasNews: this.#record.hasNews && event.on !== 'write' });
    this.#observer.phaseChanged(this);
  }

  setStatus(position: number, status: LinkStatus, reason?: LeftOutReason): void {
    this.#table.setStatus(position, status, reason);
    this.#statusChanged(this.#table.laneAt(position), status);
  }

  /** Gives a link that is done another status, and leaves the rest as it is. */
  relabel(position: number, status: LinkStatus): void {
    const isUnwritten = this.#table.has(position, 'unwritten');
    this.#table.setStatus(position, status);
    this.setBit(position, 'unwritten', isUnwritten);
  }

  /** Ends all of a lane's unstarted links at once, of which there may be a million. */
  endRest(lane: Lane, status: LinkStatus): void {
    if (lane.cursor === undefined) return;
    while (lane.cursor !== undefined) this.#table.setStatus(lane.cursor, status);
    this.#statusChanged(lane, status);
  }

  setBit(position: number, bit: Bit, on = true): void {
    this.#table.setBit(position, bit, on);
    this.#observer.changed(this);
  }

  /** Where a link is that this batch has found or begun with, if it finds any. */
  positionOf(key: number): number | undefined {
    return this.#seen.positionOf(key);
  }

  /** Adds those of the links that it does not have yet: all its own, or all parts. False, and none is added, if they do not fit. */
  addFinds(finds: Admitted[]): boolean {
    const fresh = this.#withoutDryPages(finds.filter((find) => !this.#hasAlready(find)));
    const first = this.#table.counts.size;
    if (first + fresh.length > MAX_LINKS) return false;

    const holdsParts = finds[0]?.link.role === 'part';
    if (!holdsParts) this.#quietPages = fresh.some(({ startsAs }) => !startsAs) ? 0 : this.#quietPages + 1;
    const bringsNews = !holdsParts && fresh.some(({ link }) => link.role !== 'piece');
    if (bringsNews) this.#takeUpLists();
    const list = new ListBuilder(false);
    const added = fresh.filter(({ link }) => {
      const { size } = list;
      list.add(0, link.url, bringsNews && link.role === 'piece' ? { ...link, dryPieces: 0 } : link);
      return list.size > size;
    });
    if (added.length === 0) return true;
    const { chunks, index } = list.finish();
    const segment = {
      batch: this.id,
      first,
      chunks,
      index: { ...index, holdsParts },
      keys: Float64Array.from(added, ({ key }) => key),
    };
    this.#found.push(segment);
    this.#seen.add(segment);

    let room = holdsParts ? Infinity : this.#room;
    const lanes = this.#table.append(segment.index);
    for (const [nth, { link, startsAs, reason }] of added.entries()) {
      const isEndless = !bringsNews && link.role === 'piece' && !this.#dryLists.admits(link);
      const status = startsAs ?? (isEndless ? 'endless' : room-- <= 0 ? 'beyond' : undefined);
      if (status === 'unchanged') room--;
      if (status) this.#table.setStatus(first + nth, status, reason);
      if (status === 'beyond') this.#record.bytesBeyond = (this.#record.bytesBeyond ?? 0) + (link.size ?? 0);
    }
    for (const lane of lanes) this.#statusChanged(lane, 'unstarted');
    return true;
  }

  /** One that was left out for where it was first seen is taken when it is seen elsewhere. */
  #hasAlready({ key, link, startsAs }: Admitted): boolean {
    const position = this.#seen.positionOf(key);
    if (position === undefined) return false;
    const reason = this.#table.reasonAt(position);
    if (startsAs === 'leftOut' || startsAs === 'gone' || link.isDoubtful || !OF_ONE_SIGHTING.includes(reason))
      return true;
    // Its depth is stored with it, so one that lay too deep joins anew.
    const status = reason === 'depth' ? 'repeat' : (startsAs ?? (this.#room > 0 ? 'unstarted' : 'beyond'));
    this.setStatus(position, status);
    return status !== 'repeat';
  }

  /** Paging ends after some pages in a row that bring nothing new. */
  #withoutDryPages(fresh: Admitted[]): Admitted[] {
    const isNew = ({ link, startsAs, reason }: Admitted): boolean =>
      dryPagesOf(link) === undefined && (startsAs !== 'leftOut' || reason === 'extension' || reason === 'pattern');
    if (!fresh.some(isNew)) return fresh.filter(({ link }) => (dryPagesOf(link) ?? 0) < MAX_DRY_PAGES);
    return fresh.map((find) =>
      'dryPages' in find.link && find.link.dryPages ? { ...find, link: { ...find.link, dryPages: 0 } } : find,
    );
  }

  /** Its lists do lead to something, so those that were given up get their turn. */
  #takeUpLists(): void {
    this.#dryLists = new DryLists();
    for (let position = 0; this.#table.counts.tally.endless && position < this.#table.counts.size; position++)
      if (this.#table.statusAt(position) === 'endless') this.setStatus(position, 'unstarted');
  }

  /** Moves a crawl's bounds out, and queues the links that they kept back, as far as there is room. */
  goOn(): void {
    const { levels } = this.options;
    const bounds = {
      levels: levels !== undefined && takeOf(this.options).keeps === 'all' ? levels + 1 : levels,
      ...(this.#room <= 0 && { mostLinks: 2 * boundOf(this.options, 'mostLinks') }),
    };
    this.#change({ options: { ...this.options, ...bounds }, cancelled: false, bytesBeyond: 0 });
    for (let position = 0; position < this.#table.counts.size && this.#room > 0; position++)
      if (this.#table.statusAt(position) === 'beyond') this.setStatus(position, 'unstarted');
  }

  /** Widens its crawl, and queues those of the links that it had left out which are wanted now. */
  widen(choices: Pick<Choices, 'alsoInclude' | 'followAll'>, positions: number[]): void {
    this.#change({ options: { ...this.options, ...choices }, cancelled: false });
    for (const position of positions)
      if (this.#table.statusAt(position) === 'leftOut')
        this.setStatus(position, this.#room > 0 ? 'unstarted' : 'beyond');
  }

  /** How many more links its crawl may ask for. */
  get #room(): number {
    const { size, parts, tally } = this.#table.counts;
    return (
      boundOf(this.options, 'mostLinks') -
      (size - parts - (tally.beyond ?? 0) - (tally.leftOut ?? 0) - (tally.duplicate ?? 0))
    );
  }

  noteComparison(comparison: Comparison): void {
    this.#change({ comparison });
  }

  addBytes(bytes: number): void {
    this.#change({ bytes: this.#record.bytes + bytes });
  }

  addWritten(written: Written): void {
    this.#change({ written: [...this.#record.written, written] });
  }

  /** What has ended so far is not to be written. */
  dropNews(): void {
    this.#change({ hasNews: false });
  }

  setFormat(saveAs: string): void {
    this.#change({ options: { ...this.options, saveAs } });
  }

  noteCancel(): void {
    this.#change({ cancelled: true });
  }

  /** The user asks for a link again. `mayGoLocal` is its position, if they allow it a local address. */
  noteRetry(now: number, mayGoLocal?: number): void {
    if (mayGoLocal !== undefined) this.#record.mayGoLocal.push(mayGoLocal);
    // A check that failed or was cut short may come to a result after all.
    this.#change({ patientAt: now, cancelled: false, comparison: undefined });
  }

  noteWantOfCookies(host: string): void {
    const { wantCookies } = this.#record;
    if (!wantCookies.includes(host)) this.#change({ wantCookies: [...wantCookies, host] });
  }

  /** Lets its links use the cookies of a host's site. */
  trust(host: string): void {
    const { trustedHosts, wantCookies } = this.#record;
    this.#change({
      trustedHosts: [...new Set([...trustedHosts, host])],
      wantCookies: wantCookies.filter((one) => one !== host),
    });
  }

  takeChanges(): { statuses: StatusChunk[]; found: FoundSegment[] } {
    return { statuses: this.#table.takeChanges(), found: this.#found.splice(0) };
  }

  #statusChanged(lane: Lane, status: LinkStatus): void {
    if (outcomeOf(status) === 'left') this.tell({ on: 'reopen' });
    else if (!lane.holdsParts) this.#record.hasNews = true;
    this.#observer.changed(this);
    this.#observer.laneChanged(this, lane);
  }

  #change(changes: Partial<BatchRecord>): void {
    Object.assign(this.#record, changes);
    this.#observer.changed(this);
  }
}

export type BatchView = Pick<
  Batch,
  'id' | 'record' | 'options' | 'phase' | 'table' | 'summary' | 'isGoing' | 'isGrowing' | 'idAt' | 'positionOf'
>;

/** How many links it has still to end. Parts count only while no page waits for them. */
export function linksLeftIn({ record, table }: BatchView): number {
  const lanes = record.comparison?.stage === 'pictures' ? table.lanes.filter(({ holdsParts }) => holdsParts) : [];
  return lanes.reduce((sum, { progress }) => sum + progress.left, table.progress.left);
}

/** What is gone can be told only once a source has been read to its end. */
export const isToBeCompared = (batch: BatchView): boolean =>
  batch.options.again !== undefined &&
  batch.record.comparison?.stage !== 'done' &&
  !batch.record.cancelled &&
  linksLeftIn(batch) === 0;

export const isRecopying = ({ record }: BatchView): boolean => record.comparison?.stage === 'recopying';
