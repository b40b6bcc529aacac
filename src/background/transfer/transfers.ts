import type { Answer } from '../../core/http/answer';
import { WANT_OF_COOKIES } from '../../core/http/failure';
import { readAnnouncement } from '../../core/http/quota';
import type { Link } from '../../core/links/link';
import { treeLinks } from '../../core/links/listing';
import type { Fetch } from '../../core/queue/effects';
import { batchOf } from '../../core/queue/link-id';
import { SECOND } from '../../core/time';
import { askedWithoutCookies } from '../../core/trust/request';
import type { Transferred } from '../../core/view/link-rows';
import type { Engine } from '../engine';
import type { Staging } from '../staging/staging';
import type { Lists } from '../store/lists';
import type { Store } from '../store/store';
import type { Trees } from '../trees';
import { Bandwidth } from './bandwidth';
import type { Sender, TransferPorts } from './job';
import type { Plan, Planner } from './planner';
import { transfer } from './transfer';

interface Ports {
  wire: Sender;
  store: Store;
  lists: Lists;
  staging: Staging;
  planner: Planner;
  trees: Trees;
  engine: Engine;
  progressed(): void;
}

interface Meter {
  startedAt: number;
  firstByte: number;
  bytes: number;
  total: number | undefined;
}

/** Turns the queue's fetches into transfers, and knows how far each has got. */
export class Transfers {
  readonly #ports: Ports;
  readonly #meters = new Map<number, Meter>();
  readonly #bandwidth = new Bandwidth(() => this.#ports.engine.ledger.settings.bytesPerSecond);

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  async run(fetch: Fetch, signal: AbortSignal): Promise<Answer> {
    const { id, redirects } = fetch;
    const ports = this.#ports;
    const link = await ports.lists.link(id);
    const plan = await ports.planner.plan(ports.engine.ledger, fetch, link);
    if ('kind' in plan) return plan;

    const { url } = plan.request;
    const answer = await transfer(plan.job, plan.request, this.#portsFor(link, plan), signal).finally(() =>
      this.#meters.delete(id),
    );
    if (answer.kind === 'rejected' && WANT_OF_COOKIES.includes(answer.failure.cause)) {
      answer.failure.withoutCookies = askedWithoutCookies(link, redirects, url, plan.grants);
    }
    if (answer.kind !== 'delivered' || redirects.length === 0) return answer;
    const first = await ports.store.firstAtEnd({ id, url });
    return first === id ? answer : { ...answer, sameEndAs: first };
  }

  transferred(id: number): Transferred | undefined {
    const meter = this.#meters.get(id);
    if (!meter) return undefined;
    const { bytes, total, firstByte, startedAt } = meter;
    return {
      bytes,
      total,
      bytesPerSecond: ((bytes - firstByte) * SECOND) / Math.max(performance.now() - startedAt, 1),
    };
  }

  /** How long the slowest of a batch's running downloads still needs, as far as their sizes are known. */
  longestLeftMs(batch: number): number {
    const lefts = [...this.#meters.keys()].map((id) => {
      const { bytes = 0, total = bytes, bytesPerSecond = 0 } = (batchOf(id) === batch && this.transferred(id)) || {};
      return bytesPerSecond > 0 ? ((total - bytes) * SECOND) / bytesPerSecond : 0;
    });
    return Math.max(0, ...lefts);
  }

  #portsFor(link: Link, { job: { id }, request: { cookies } }: Plan): TransferPorts {
    const ports = this.#ports;
    return {
      staging: ports.staging,
      timeouts: () => ports.engine.ledger.settings,
      send: (request, abort) => ports.wire.send(request, abort, () => ports.engine.tell({ kind: 'sent', id })),
      spend: (bytes, abort) => this.#bandwidth.spend(bytes, abort),
      listed: (listing, entries) =>
        ports.trees.grow(id, treeLinks(link, { ...listing, hadCookies: cookies !== 'none' }, entries)),
      heard: (reply) => {
        const announcement = readAnnouncement(reply);
        if (announcement) ports.engine.tell({ kind: 'announced', id, announcement });
      },
      progressed: (bytes, total) => {
        const { startedAt = performance.now(), firstByte = bytes } = this.#meters.get(id) ?? {};
        this.#meters.set(id, { startedAt, firstByte, bytes, total });
        ports.progressed();
      },
    };
  }
}
