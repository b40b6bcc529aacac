import { MINUTE } from '../base/time';
import type { Batch } from '../batch/batch';
import type { Lane } from '../batch/table';
import type { Host } from '../host/host';
import type { Hosts } from '../host/hosts';
import type { Reason } from '../host/limits';
import type { Cause } from '../http/failure';
import type { Answer } from '../link/answer';
import { positionOf } from '../link/id';
import type { PartLink } from '../link/link';
import { outcomeOf } from '../link/status';
import type { Scheduler } from '../schedule/scheduler';
import type { Present } from '../settings/present';
import { keyOfPart } from '../take/key';
import type { Batches } from './batches';
import type { Links } from './links';

/** More pages are not fetched while this many wait for their parts, so that they finish one after another. */
const MOST_PAGES = { inLane: 4, inBatch: 100 };
/** A host that only has parts is given up after this many faults in a row, or one timeout, for so long. */
const GIVING_UP = { faults: 3, ms: 10 * MINUTE };

interface Surroundings {
  present: Present;
  hosts: Hosts;
  batches: Batches;
  links: Links;
  scheduler: Scheduler<Reason>;
  needsUser(name: string): boolean;
}

/** The pages that wait for their parts. A page that wakes up asks again, so none of this is stored. */
export class Gatherings {
  readonly #around: Surroundings;
  readonly #pages = new Map<number, { lane: Lane; parts: number[] }>();
  readonly #troubles = new WeakMap<Host, { faults: number; cause: Cause; at: number }>();

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** Has a page wait for these parts. `lost` are the ids of those that were fetched before, and whose bodies have gone. */
  begin(id: number, wanted: PartLink[], lost: number[]): void {
    const { batches, links } = this.#around;
    const batch = batches.of(id);
    if (!links.tell(id, { on: 'gather' }) || !links.find(id)) return;
    const finds = wanted.map((link) => ({ link, key: keyOfPart(link.url) }));
    const positions = batch.addFinds(finds) ? finds.flatMap(({ key }) => batch.positionOf(key) ?? []) : [];
    // The page would ask for a part that has no place again and again.
    if (positions.length < finds.length) return void links.tell(id, { on: 'failed', failure: { cause: 'listFull' } });
    for (const part of lost) if (!links.find(part)) links.tell(part, { on: 'lost' });
    for (const position of positions)
      if (batch.table.statusAt(position) === 'cancelled') links.tell(batch.idAt(position), { on: 'retry' });
    this.#pages.set(id, { lane: batches.laneOf(id), parts: positions.map((position) => batch.idAt(position)) });
  }

  /** Whether a link must not start, as enough pages before it are still waiting. */
  holdsBack(id: number): boolean {
    const { batches, links } = this.#around;
    if (this.#pages.size < MOST_PAGES.inLane || links.find(id) || batches.laneOf(id).holdsParts) return false;
    const own = batches.laneOf(id);
    const lanes = [...this.#pages.values()].flatMap(({ lane }) => (lane.batch === own.batch ? lane : []));
    return lanes.length >= MOST_PAGES.inBatch || lanes.filter((lane) => lane === own).length >= MOST_PAGES.inLane;
  }

  /** Lets go on each page whose parts have all ended. */
  release(): void {
    const { hosts, links, scheduler } = this.#around;
    for (const [id, { lane, parts }] of this.#pages) {
      const isWaiting = links.find(id)?.state.is === 'gathering';
      while (isWaiting && parts.length > 0 && !this.#isComing(parts.at(-1) ?? 0, lane)) parts.pop();
      if (isWaiting && parts.length > 0) continue;
      scheduler.review(this.#pages.size >= MOST_PAGES.inBatch ? undefined : hosts.keyOf(lane.host));
      this.#pages.delete(id);
      if (isWaiting) links.tell(id, { on: 'gathered' });
    }
  }

  /** Whether a page waits for a part that is on its way, and not for the user. */
  goesOn(id: number): boolean {
    const [page, { links }] = [this.#pages.get(id), this.#around];
    return !page || !this.#around.needsUser(links.get(page.parts.at(-1) ?? id).host);
  }

  /** Ends the parts that no page is left to want. */
  dropRest(batch: Batch): void {
    const { links } = this.#around;
    if (batch.table.counts.parts === 0) return;
    for (const { id } of links.in(batch.id)) links.tell(id, { on: 'cancel' });
    for (const lane of batch.table.lanes) batch.endRest(lane, 'cancelled');
  }

  noteAnswer(host: Host, answer: Answer): void {
    const isFault =
      answer.kind === 'faulted' ||
      answer.kind === 'challenged' ||
      (answer.kind === 'refused' && answer.retryAfterMs === undefined);
    if (!isFault) return void this.#troubles.delete(host);
    const cause =
      answer.kind === 'faulted' ? answer.failure.cause : answer.kind === 'refused' ? 'refused' : 'challenge';
    const faults = (this.#troubles.get(host)?.faults ?? 0) + (cause === 'timeout' ? GIVING_UP.faults : 1);
    this.#troubles.set(host, { faults, cause, at: this.#around.present.now });
  }

  /** Why a host's parts are not worth asking for, if they are not. One that has pages to give is waited for as for them. */
  hopeless(host: Host): Cause | undefined {
    const { present, batches } = this.#around;
    const { faults = 0, at = 0, cause } = this.#troubles.get(host) ?? {};
    if (faults < GIVING_UP.faults || present.now - at > GIVING_UP.ms) return undefined;
    return [...batches.lanesAt(host.key)].some(({ holdsParts, progress }) => !holdsParts && progress.left > 0)
      ? undefined
      : cause;
  }

  /** Forgets that parts have failed, so that the next page to want them asks again. */
  retry(batch: Batch): void {
    const { hosts } = this.#around;
    for (const lane of batch.table.lanes.filter(({ holdsParts, progress }) => holdsParts && progress.failed > 0)) {
      this.#troubles.delete(hosts.named(lane.host));
      for (const position of batch.table.positionsIn(lane))
        if (outcomeOf(batch.table.statusAt(position)) === 'failed') batch.setStatus(position, 'cancelled');
    }
  }

  #isComing(id: number, page: Lane): boolean {
    const { batches, hosts, links } = this.#around;
    if (outcomeOf(batches.of(id).table.statusAt(positionOf(id))) !== 'left') return false;
    const { host, state } = links.get(id);
    if ('capture' in state) return true;
    const isAbandoned = hosts.keyOf(host) !== hosts.keyOf(page.host) && this.#around.needsUser(host);
    const cause = isAbandoned ? 'skipped' : this.hopeless(hosts.named(host));
    return cause === undefined || !links.tell(id, { on: 'failed', failure: { cause } });
  }
}
