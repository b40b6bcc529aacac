import type { Host } from '../host/host';
import type { Hosts } from '../host/hosts';
import type { Reason } from '../host/limits';
import type { Outage } from '../host/outage';
import type { Bar } from '../host/timeline';
import type { Start } from '../pace/pace';
import type { Scheduler } from '../schedule/scheduler';
import type { Present } from '../settings/present';

/** A request under way. */
export interface Request {
  readonly name: string;
  readonly host: Host;
  readonly start: Start;
  /** Whether it was sent to see if its host, or the network, is back. */
  readonly probes: 'host' | 'network' | undefined;
  /** When it really left, which may be a moment after its start, and when the head of its reply came. */
  readonly sentAt: number;
  readonly heardAt: number | undefined;
  /** Whether nothing had been asked of its host for a long time. */
  readonly afterBreak: boolean;
  /** A link's request has one. */
  readonly bar?: Bar;
}

/** The requests under way. Each holds a slot in the scheduler and a turn of its host. */
export class Requests {
  readonly #present: Present;
  readonly #hosts: Hosts;
  readonly #outage: Outage;
  readonly #scheduler: Scheduler<Reason>;
  readonly #underWay = new Map<number, Request>();
  #drawing: number | undefined;
  #isAllPaused = false;

  constructor(present: Present, hosts: Hosts, outage: Outage, scheduler: Scheduler<Reason>) {
    this.#present = present;
    this.#hosts = hosts;
    this.#outage = outage;
    this.#scheduler = scheduler;
  }

  /** The earliest time at which any request may start, as far as an outage and Pause all go. */
  get opensAt(): number {
    if (this.#isAllPaused) return Infinity;
    const { nextProbeAt } = this.#outage.record;
    if (nextProbeAt === undefined) return -Infinity;
    return this.all().some(({ probes }) => probes === 'network') ? Infinity : nextProbeAt;
  }

  get isAllPaused(): boolean {
    return this.#isAllPaused;
  }

  pauseAll(on: boolean): void {
    this.#isAllPaused = on;
  }

  /** Pages are drawn one at a time. */
  get isDrawing(): boolean {
    return this.#drawing !== undefined;
  }

  find(id: number): Request | undefined {
    return this.#underWay.get(id);
  }

  all(): Request[] {
    return [...this.#underWay.values()];
  }

  start(id: number, name: string, inTab = false): Request {
    if (inTab) this.#drawing = id;
    const host = this.#hosts.named(name);
    const probes = this.#outage.isOn ? 'network' : host.isDown ? 'host' : undefined;
    const start = host.start(this.#scheduler.runningOn(host.key));
    this.#scheduler.start({ id, host: host.key }, this.#present.now, this.#present.settings);
    const bar = id >= 0 ? host.addBar() : undefined;
    const request: Request = {
      name,
      host,
      start,
      probes,
      sentAt: start.at,
      heardAt: undefined,
      afterBreak: start.afterBreak,
      bar,
    };
    this.#underWay.set(id, request);
    return request;
  }

  noteSent(id: number): void {
    const request = this.#underWay.get(id);
    request?.host.noteSent();
    if (request) this.#underWay.set(id, { ...request, sentAt: this.#present.now });
  }

  noteHead(id: number): Request | undefined {
    const request = this.#underWay.get(id);
    if (request) this.#underWay.set(id, { ...request, heardAt: this.#present.now });
    return request;
  }

  /** Frees its slot. Undefined if it has ended already. */
  end(id: number): Request | undefined {
    const request = this.#underWay.get(id);
    if (!request) return undefined;
    this.#underWay.delete(id);
    if (id === this.#drawing) {
      this.#drawing = undefined;
      this.#scheduler.review();
    }
    if (request.bar) request.bar.endedAt = this.#present.now;
    this.#scheduler.finish(request.host.key);
    return request;
  }

  /** Hands each to the host that its name belongs to now, which must hear its answer. */
  regroup(): void {
    for (const [id, request] of this.#underWay) {
      const host = this.#hosts.named(request.name);
      if (host === request.host) continue;
      this.#scheduler.move(request.host.key, host.key);
      this.#underWay.set(id, { ...request, host, start: host.adopt(request.start) });
    }
  }
}
