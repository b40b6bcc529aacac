import type { BatchView } from '../batch/batch';
import type { Lane } from '../batch/table';
import type { HostView } from '../host/host';
import type { Reason } from '../host/limits';
import type { LinkAction } from '../link/life';
import type { ActiveLink } from '../link/state';
import { publishedFor } from '../pace/published';
import type { Gate, HostState } from '../schedule/scheduler';
import type { Settings } from '../settings/settings';
import type { Owners } from './owners';

/** All that can be seen of the queue from outside. Nothing here changes it. */
export class QueueView {
  readonly #owners: Owners;

  constructor(owners: Owners) {
    this.#owners = owners;
  }

  get settings(): Readonly<Settings> {
    return this.#owners.present.settings;
  }

  get isAllPaused(): boolean {
    return this.#owners.requests.isAllPaused;
  }

  /** Set while no host answers. */
  get outage(): { nextTryAt: number; hosts: number } | undefined {
    const { outage, requests } = this.#owners;
    return outage.isOn && !requests.isAllPaused
      ? { nextTryAt: requests.opensAt, hosts: outage.record.silent.length }
      : undefined;
  }

  batches(): Iterable<BatchView> {
    return this.#owners.batches.all();
  }

  batch(id: number): BatchView | undefined {
    return this.#owners.batches.find(id);
  }

  /** The batch of a link that is known to be queued. */
  batchOf(id: number): BatchView {
    return this.#owners.batches.of(id);
  }

  laneOf(id: number): Lane {
    return this.#owners.batches.laneOf(id);
  }

  lanesAt(key: string): ReadonlySet<Lane> {
    return this.#owners.batches.lanesAt(key);
  }

  links(): Iterable<ActiveLink> {
    return this.#owners.links.all();
  }

  link(id: number): ActiveLink | undefined {
    return this.#owners.links.find(id);
  }

  /** How many of a site's pages are fetched, and wait for the others. */
  parkedIn(batch: number): number {
    return this.#owners.links.parkedIn(batch).size;
  }

  actionsFor(id: number): LinkAction[] {
    return this.#owners.links.actionsFor(id);
  }

  /** Those that have a row. */
  hosts(): Iterable<HostView> {
    return this.#owners.hosts.listed();
  }

  /** By its name or its key. */
  host(name: string): HostView | undefined {
    const { hosts } = this.#owners;
    return hosts.find(hosts.keyOf(name));
  }

  gate(key: string): Gate<Reason> {
    return this.#owners.gate(key);
  }

  stateOf(key: string, now: number): HostState<Reason> {
    return this.#owners.scheduler.stateOf(key, now);
  }

  requestsAt(key: string): { at: number; heard: boolean }[] {
    const { requests, scheduler } = this.#owners;
    if (scheduler.runningOn(key) === 0) return [];
    return requests
      .all()
      .flatMap(({ host, start, heardAt }) => (host.key === key ? { at: start.at, heard: heardAt !== undefined } : []));
  }

  /** The host that a host's redirects keep leading to. */
  targetOf(key: string): HostView | undefined {
    const owners = this.#owners;
    return owners.heldDetour(key) ?? owners.hosts.find(owners.backlog.targetOf(key) ?? '');
  }

  /** Whether a held host keeps other hosts' links waiting. */
  holdsUpOthers(key: string): boolean {
    return this.#owners.sourcesOf(key).length > 0;
  }

  /** Whether nothing but the user's minimum gap slows a host. */
  isAtEase(name: string, now: number): boolean {
    if (this.isAllPaused || publishedFor(name)?.minGapMs) return false;
    const host = this.host(name);
    if (!host) return true;
    const isSlowed = host.gapMs > this.settings.minGapMs;
    return !isSlowed && (this.gate(host.key).wait?.until ?? now) <= now + host.gapMs;
  }

  needsUser(name: string): boolean {
    return this.#owners.needsUser(name);
  }
}
