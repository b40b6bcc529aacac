import type { Host } from '../host/host';
import { Hosts } from '../host/hosts';
import { untilFurtherNotice, type Reason } from '../host/limits';
import { Outage } from '../host/outage';
import { tryWait } from '../host/trying';
import { isToBeDrawn } from '../http/hop';
import { RedirectBacklog } from '../link/redirect-backlog';
import type { TraitsOf } from '../output/batch-options';
import { fullBucket, type Bucket } from '../schedule/bucket';
import { Scheduler, type Gate } from '../schedule/scheduler';
import { latest, type Wait } from '../schedule/wait';
import type { Present } from '../settings/present';
import { Batches } from './batches';
import type { Memory } from './changes';
import type { Effect } from './effects';
import { Errands } from './errands';
import { Gatherings } from './gatherings';
import { Links } from './links';
import { Requests } from './requests';
import { RobotsReads } from './robots-reads';

/** The owners of the queue's state, joined to each other. Those who handle events go through their methods. */
export class Owners {
  readonly bucket: Bucket;
  readonly scheduler: Scheduler<Reason>;
  readonly hosts: Hosts;
  readonly outage: Outage;
  readonly backlog: RedirectBacklog;
  readonly batches: Batches;
  readonly requests: Requests;
  readonly links: Links;
  readonly robots: RobotsReads;
  readonly errands: Errands;
  readonly gatherings: Gatherings;

  constructor(
    memory: Memory,
    readonly present: Present,
    readonly traitsOf: TraitsOf,
    readonly perform: (effect: Effect) => void,
  ) {
    this.bucket = memory.queue?.bucket ?? fullBucket();
    const scheduler = (this.scheduler = new Scheduler((key, next) => this.gate(key, next), this.bucket));
    const review = (key?: string): void => scheduler.review(key);
    this.hosts = new Hosts(memory.hosts, present, review);
    this.outage = new Outage(memory.queue?.outage, present, review);
    this.backlog = new RedirectBacklog(review, (key) => scheduler.hasWork(key));
    this.batches = new Batches(present, this.hosts, scheduler, ({ id }) => this.links.replace(this.links.in(id)));
    this.requests = new Requests(present, this.hosts, this.outage, scheduler);
    this.requests.pauseAll(memory.queue?.isAllPaused ?? false);
    this.links = new Links(this, memory.queue?.arrivals ?? 0);
    this.gatherings = new Gatherings(this);
    this.robots = new RobotsReads(this);
    this.errands = new Errands(this);
    for (const batch of memory.batches) this.batches.open(batch);
    for (const link of memory.links) this.links.restore(link, memory.staged.get(link.id) ?? 0);
  }

  /** Hands every lane, link and request to the pace that the rules and groups now give its host. */
  regroup(): void {
    const { hosts, batches, links, requests, scheduler } = this;
    const left = hosts.regroup(new Set([...batches.hostNames(), ...Array.from(links.all(), ({ host }) => host)]));
    batches.regroup();
    requests.regroup();
    links.replace(links.all());
    for (const key of left) scheduler.forget(key);
    scheduler.review();
  }

  /** What a host allows the link that is `next`, all things considered. */
  gate(key: string, next = -1): Gate<Reason> {
    const host = this.hosts.find(key);
    if (!host) return { limit: 1, wait: undefined };
    const { limit, wait } = host.gate(next, next >= 0 && this.batches.laneOf(next).holdsParts);
    const turn = this.outage.hadItsTurn(key) ? untilFurtherNotice('offline') : undefined;
    const detour = this.#detourWait(host, next);
    const backlog = this.backlog.waitOf(key, host.record.pace.lastStartAt);
    return { limit, wait: latest<Reason>(wait, turn, backlog, detour, this.robots.waitOf(key), this.#ownWait(next)) };
  }

  #detourWait(host: Host, next: number): Wait<Reason> | undefined {
    const trying = this.tried(host)?.record.trying;
    if (trying) return tryWait(trying, this.links.find(next)?.route && next);
    return this.#detourOf(host)?.record.hold && untilFurtherNotice('detour');
  }

  #ownWait(id: number): Wait<Reason> | undefined {
    if (id < 0) return undefined;
    if (this.requests.isDrawing && isToBeDrawn(this.links.find(id)?.route?.redirects)) return untilFurtherNotice('tab');
    return this.gatherings.holdsBack(id) ? untilFurtherNotice('parts') : undefined;
  }

  /** The host at which all of a host's links now end, as at a sign-in or a check. */
  #detourOf(host: Host | undefined): Host | undefined {
    const ledTo = host?.record.ledTo;
    return ledTo && ledTo.times > 1 ? this.hosts.find(this.hosts.keyOf(ledTo.host)) : undefined;
  }

  heldDetour(key: string): Host | undefined {
    const target = this.#detourOf(this.hosts.find(key));
    return target?.record.hold ? target : undefined;
  }

  /** The hosts with work to do that wait for this held one. */
  sourcesOf(key: string): Host[] {
    const waits = (one: Host): boolean => this.heldDetour(one.key)?.key === key && this.scheduler.hasWork(one.key);
    return [...this.hosts.listed()].filter(waits);
  }

  /** The host that a request to this one is a try of. */
  tried(host: Host): Host | undefined {
    const target = host.record.trying ? host : this.#detourOf(host);
    return target?.record.trying ? target : undefined;
  }

  /** Whether requests to a host name wait for the user. */
  needsUser(name: string): boolean {
    const key = this.hosts.keyOf(name);
    return this.hosts.find(key)?.record.hold !== undefined || this.heldDetour(key) !== undefined;
  }
}
