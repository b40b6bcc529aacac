import { Pending } from '../base/pending';
import type { Batch } from '../batch/batch';
import type { Hosts } from '../host/hosts';
import type { Reason } from '../host/limits';
import { batchOf, positionOf } from '../link/id';
import { actionsFor, nextLink, restingLink, type LinkAction, type LinkEvent } from '../link/life';
import type { RedirectBacklog } from '../link/redirect-backlog';
import type { Facts } from '../link/retries';
import type { ActiveLink, Attempt, LinkState, QueuedLink, Result } from '../link/state';
import { outcomeOf } from '../link/status';
import type { TraitsOf } from '../output/batch-options';
import type { Scheduler } from '../schedule/scheduler';
import type { Present } from '../settings/present';
import type { Batches } from './batches';
import type { HistoryEntry, LinkChanges } from './changes';
import type { Effect } from './effects';
import type { Requests } from './requests';

export interface LinkSurroundings {
  present: Present;
  hosts: Hosts;
  batches: Batches;
  requests: Requests;
  backlog: RedirectBacklog;
  scheduler: Scheduler<Reason>;
  traitsOf: TraitsOf;
  perform: (effect: Effect) => void;
}

const isActive = (link: QueuedLink): link is ActiveLink => link.state.is !== 'unstarted' && link.state.is !== 'ended';

/**
 * The one owner of links' states. All that follows from a state follows here: a waiting link has a ticket, a link that
 * stops running has its request ended, and one that ends has its status, its result and its body dealt with.
 */
export class Links {
  readonly #around: LinkSurroundings;
  readonly #active = new Map<number, ActiveLink>();
  /** Fetched links whose batch lets them be saved, and those being saved. */
  readonly #saveable = new Set<number>();
  readonly #saving = new Set<number>();
  /** By batch. */
  readonly #parked = new Map<number, Set<number>>();
  /** Where each redirected link is counted as waiting. */
  readonly #waitingHops = new Map<number, string>();
  readonly #changed = new Pending<number, ActiveLink>();
  readonly #results = new Pending<number, Result>();
  readonly #history: HistoryEntry[] = [];
  readonly #lastAt = (host: string): number => this.#around.batches.lastAt(this.#around.hosts.keyOf(host));
  #arrivals: number;

  constructor(around: LinkSurroundings, arrivals: number) {
    this.#around = around;
    this.#arrivals = arrivals;
  }

  get arrivals(): number {
    return this.#arrivals;
  }

  get saveable(): ReadonlySet<number> {
    return this.#saveable;
  }

  get saving(): ReadonlySet<number> {
    return this.#saving;
  }

  parkedIn(batch: number): ReadonlySet<number> {
    return this.#parkedIn(batch);
  }

  find(id: number): ActiveLink | undefined {
    return this.#active.get(id);
  }

  /** In whatever state it is. */
  get(id: number): QueuedLink {
    const { batches } = this.#around;
    return (
      this.#active.get(id) ??
      restingLink(id, batches.of(id).table.statusAt(positionOf(id)), batches.laneOf(id).host, batches.rankOf(id))
    );
  }

  all(): Iterable<ActiveLink> {
    return this.#active.values();
  }

  in(batch: number): ActiveLink[] {
    return [...this.#active.values()].filter(({ id }) => batchOf(id) === batch);
  }

  /** Those whose next or current request is for this host. */
  at(key: string): ActiveLink[] {
    return [...this.#active.values()].filter(({ host }) => this.#around.hosts.keyOf(host) === key);
  }

  actionsFor(id: number): LinkAction[] {
    const link = this.get(id);
    return actionsFor(link, this.#factsOf(link));
  }

  /** A rank in a class, behind all who got one before. */
  arrive(rankClass: number): number {
    return rankClass + ++this.#arrivals;
  }

  restore(link: ActiveLink, staged: number): void {
    this.#active.set(link.id, link);
    if (!this.tell(link.id, { on: 'woke', staged })) this.#place(link);
  }

  /** Moves a link by an event. False if the event does not fit its state. */
  tell(id: number, event: LinkEvent, attempt?: Attempt): boolean {
    const { batches, requests, perform } = this.#around;
    const before = this.get(id);
    const link = nextLink(before, event, this.#factsOf(before), attempt);
    if (!link) return false;

    const batch = batches.of(id);
    if (link.state.is !== 'running' && requests.end(id)) perform({ kind: 'abort', id });
    if (isActive(link)) {
      this.#active.set(id, link);
      this.#changed.set(id, link);
      if (!isActive(before)) batch.setStatus(positionOf(id), 'started');
      this.#place(link);
    } else {
      this.#active.delete(id);
      this.#changed.delete(id);
      this.#place(link);
      if (event.on === 'takeAfterAll') batch.setBit(positionOf(id), 'insisted');
      if (link.state.is === 'ended') this.#ended(batch, link, link.state);
      else batch.setStatus(positionOf(id), 'unstarted');
    }
    return true;
  }

  /** The files of these links have been made anew. */
  amend(batch: Batch, results: Result[]): void {
    for (const result of results) {
      const { id, file, archive } = result;
      this.#results.set(id, result);
      if (archive !== undefined) batch.setBit(positionOf(id), 'unwritten');
      else if (file)
        this.#history.push({ folder: batch.options.folder, file, news: { destination: batch.options.destination } });
    }
  }

  /** Gives these links the places that their batch's phase and the rules call for now. */
  replace(links: Iterable<ActiveLink>): void {
    for (const link of links) this.#place(link);
  }

  takeChanges(): LinkChanges {
    return { links: this.#changed.take(), results: this.#results.take(), history: this.#history.splice(0) };
  }

  #parkedIn(batch: number): Set<number> {
    const parked = this.#parked.get(batch) ?? new Set<number>();
    this.#parked.set(batch, parked);
    return parked;
  }

  #factsOf({ id }: QueuedLink): Facts {
    const { present, batches } = this.#around;
    const { now, random } = present;
    const { host: ownHost, holdsParts } = batches.laneOf(id);
    // A page waits for its parts.
    const settings = holdsParts
      ? { ...present.settings, retries: Math.min(present.settings.retries, 1) }
      : present.settings;
    return { now, settings, random, ownHost, lastAt: this.#lastAt };
  }

  #ended(
    batch: Batch,
    { id, attempts }: QueuedLink,
    { status, reason, ending = {} }: LinkState & { is: 'ended' },
  ): void {
    const { hosts, batches, backlog, perform } = this.#around;
    batch.setStatus(positionOf(id), status, reason);
    backlog.endRenewal(id);
    const { host, holdsParts } = batches.laneOf(id);
    if (attempts.length > 0 && status !== 'cancelled' && !holdsParts) hosts.named(host).noteLinkEnded();
    this.#results.set(id, { id, attempts, ...ending });
    if (ending.archive !== undefined) return batch.setBit(positionOf(id), 'unwritten');
    // Other pages may want it until its batch ends.
    if (holdsParts && ending.file) return;
    // What lies in an archive is not in the folder.
    if (ending.file && this.#around.traitsOf(batch.options, this.#around.present.settings).unit === 'link')
      this.#history.push({
        folder: batch.options.folder,
        file: ending.file,
        news:
          status === 'unchanged'
            ? undefined
            : { destination: batch.options.destination, isMinor: status === 'refreshed' },
      });
    perform({ kind: 'discard', id, wasSaved: outcomeOf(status) === 'done' });
  }

  #place({ id, host, rank, state, route }: QueuedLink): void {
    const { hosts, batches, backlog, scheduler } = this.#around;
    const { isGoing, phase } = batches.of(id);
    const key = state.is === 'waiting' ? hosts.named(host).key : undefined;
    if (key !== undefined && state.is === 'waiting' && isGoing)
      scheduler.add({ id, host: key, rank, notBefore: state.notBefore });
    else if (state.is !== 'unstarted') scheduler.remove(id);

    keep(this.#saveable, id, state.is === 'fetched' && (isGoing || phase.is === 'paused'));
    if (state.is === 'parked') this.#parkedIn(batchOf(id)).add(id);
    else this.#parked.get(batchOf(id))?.delete(id);
    keep(this.#saving, id, state.is === 'saving');

    const countedAt = this.#waitingHops.get(id);
    this.#waitingHops.delete(id);
    if (key !== undefined && isGoing && route) {
      this.#waitingHops.set(id, key);
      backlog.noteBacklog(key, 1);
    }
    if (countedAt !== undefined) backlog.noteBacklog(countedAt, -1);
  }
}

function keep(set: Set<number>, id: number, isMember: boolean): void {
  if (isMember) set.add(id);
  else set.delete(id);
}
