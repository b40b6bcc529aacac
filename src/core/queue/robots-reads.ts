import { DAY } from '../base/time';
import type { Hosts } from '../host/hosts';
import type { Reason } from '../host/limits';
import { ROBOTS_WAIT_MS } from '../http/robots';
import type { Scheduler, Ticket } from '../schedule/scheduler';
import type { Wait } from '../schedule/wait';
import type { Present } from '../settings/present';
import { takeOf } from '../take/takes';
import { hostOf } from '../url/address';
import type { Batches } from './batches';
import type { Effect } from './effects';
import type { RobotsAnswer } from './events';
import type { Requests } from './requests';

/** For fewer links, the extra request would cost the host more than it could spare it. */
const LINKS_WORTH_A_READ = 3;
/** RFC 9309, 2.3.1.2. */
const MOST_REDIRECTS = 5;

interface Read {
  id: number;
  /** The host whose rules are wanted, and the key under which its links wait for them. */
  name: string;
  key: string;
  link: number;
  rank: number;
  until: number;
  hops: number;
  url?: string;
}

interface Surroundings {
  present: Present;
  hosts: Hosts;
  batches: Batches;
  requests: Requests;
  scheduler: Scheduler<Reason>;
  perform(effect: Effect): void;
}

/** Reads each host's robots.txt once a day, as a request like any other, in place of its next link. */
export class RobotsReads {
  readonly #around: Surroundings;
  readonly #byId = new Map<number, Read>();
  readonly #byKey = new Map<string, Read>();
  #lastId = 0;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  waitOf(key: string): Wait<'robots'> | undefined {
    const read = this.#byKey.get(key);
    if (!read) return undefined;
    const { hosts, requests } = this.#around;
    const isItsOwnTurn = !requests.find(read.id) && hosts.keyOf(hostOf(read.url ?? '')) === key;
    return isItsOwnTurn ? undefined : { until: read.until, because: 'robots' };
  }

  /** Starts a read in place of this ticket, if one is due or the ticket is a read's own. */
  startFor(ticket: Ticket): boolean {
    const read = ticket.id < 0 ? this.#byId.get(ticket.id) : this.#due(ticket);
    if (!read) return false;
    const { id, link, url, name } = read;
    this.#byId.set(id, read);
    this.#byKey.set(read.key, read);
    this.#around.requests.start(id, url === undefined ? name : hostOf(url));
    this.#around.perform({ kind: 'fetchRobots', id, link, url });
    return true;
  }

  /** Whatever comes, it is no success, and is not asked for again that day. */
  end(id: number, answer: RobotsAnswer): void {
    const { hosts, requests, scheduler } = this.#around;
    const [read, request] = [this.#byId.get(id), requests.end(id)];
    if (!read || !request) return;
    if (answer.kind === 'refused')
      request.host.noteThrottle(request.start, { status: answer.status, retryAfterMs: answer.retryAfterMs });
    else request.host.noteAccepted(request.start);

    if (answer.kind === 'redirected' && ++read.hops <= MOST_REDIRECTS) {
      read.url = answer.to;
      return scheduler.add({ id, host: hosts.named(hostOf(answer.to)).key, rank: read.rank - 1 });
    }
    this.#byId.delete(id);
    this.#byKey.delete(read.key);
    hosts.named(read.name).noteRobots(read.name, answer.kind === 'read' ? answer : undefined);
  }

  #due({ id, host: key, rank }: Ticket): Read | undefined {
    const { present, hosts, batches } = this.#around;
    const name = batches.laneOf(id).host;
    const readAt = hosts.at(key).record.robots[name]?.readAt ?? -Infinity;
    if (this.#byKey.has(key) || present.now - readAt < DAY) return undefined;
    const { options } = batches.of(id);
    let queued = 0;
    for (const lane of batches.lanesAt(key)) if (lane.host === name) queued += lane.progress.left;
    if (queued < LINKS_WORTH_A_READ && !takeOf(options).findsBy) return undefined;
    return { id: --this.#lastId, name, key, link: id, rank, until: present.now + ROBOTS_WAIT_MS, hops: 0 };
  }
}
