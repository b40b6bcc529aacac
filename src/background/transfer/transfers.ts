import { SECOND } from '../../core/base/time';
import type { HostView } from '../../core/host/host';
import type { Answer } from '../../core/http/answer';
import { WANT_OF_COOKIES } from '../../core/http/failure';
import { isToBeDrawn } from '../../core/http/hop';
import { readAnnouncement } from '../../core/http/quota';
import { batchOf } from '../../core/link/id';
import { stampOf, type Link } from '../../core/link/link';
import type { Fetch } from '../../core/queue/effects';
import { DOUBTED } from '../../core/trust/doubt';
import { askedWithoutCookies } from '../../core/trust/request';
import { hostOf } from '../../core/url/address';
import type { Transferred } from '../../core/view/link-rows';
import type { Engine } from '../engine';
import type { PageParts } from '../outputs/page-parts';
import type { Staging } from '../staging/staging';
import type { Lists } from '../store/lists';
import type { Store } from '../store/store';
import { Bandwidth } from './bandwidth';
import type { Job, Sender, TransferPorts } from './job';
import { nextMirror } from './mirrors';
import type { Planner } from './planner';
import { transfer } from './transfer';
import { Twins } from './twins';

interface Ports {
  http: Sender;
  tabs: Sender;
  store: Store;
  lists: Lists;
  staging: Staging;
  planner: Planner;
  pageParts: PageParts;
  engine: Engine;
  hasCookies(url: string, container?: string): Promise<boolean>;
  progressed(): void;
}

/** A page waits for its parts. */
const PART_TIMEOUTS = { headerTimeoutMs: 10 * SECOND, stallTimeoutMs: 10 * SECOND };

interface Meter {
  startedAt: number;
  firstByte: number;
  bytes: number;
  total: number | undefined;
}

/** Turns the queue's fetches into transfers, and knows how far each has got. */
export class Transfers {
  readonly #ports: Ports;
  readonly #twins: Twins;
  readonly #lookers = new Map<number, (answer: Answer) => void>();
  readonly #meters = new Map<number, Meter>();
  readonly #bandwidth = new Bandwidth(() => this.#ports.engine.queue.settings.bytesPerSecond);
  readonly #hostBandwidths = new WeakMap<HostView, Bandwidth>();

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#twins = new Twins(ports.store);
  }

  async run(fetch: Fetch, signal: AbortSignal): Promise<Answer> {
    const { lists, engine } = this.#ports;
    const link = await lists.link(fetch.id);
    const answer = await this.#run(fetch, link, signal);
    const batch = engine.queue.batchOf(fetch.id);
    if (batch.options.take !== 'look' || answer.kind === 'redirected' || answer.kind === 'refused')
      return { ...answer, mirror: nextMirror(link, fetch.redirects) };
    this.#lookers.get(batch.id)?.(answer);
    return answer.kind === 'passed' || answer.kind === 'delivered'
      ? { kind: 'passed', as: 'read', status: 200 }
      : answer;
  }

  /** The first answer that the link of a batch which only looks comes to rest at. */
  look(batch: number): Promise<Answer> {
    return new Promise<Answer>((resolve) => this.#lookers.set(batch, resolve)).finally(() =>
      this.#lookers.delete(batch),
    );
  }

  async #run(fetch: Fetch, link: Link, signal: AbortSignal): Promise<Answer> {
    const { id, redirects } = fetch;
    const ports = this.#ports;
    const plan = await ports.planner.plan(ports.engine.queue, fetch, link);
    if ('kind' in plan) return plan;

    const { url } = plan.request;
    const known =
      link.part || isToBeDrawn(redirects)
        ? undefined
        : await ports.pageParts.replyTo(ports.engine.queue.batchOf(id), url);
    const own = { ...this.#portsFor(plan.job, url), ...(known && { send: async () => known }) };
    const answer = await transfer(plan.job, plan.request, own, signal).finally(() => this.#meters.delete(id));
    if (plan.job.isDoubtful && (answer.kind === 'rejected' || answer.kind === 'challenged')) return DOUBTED;
    if (answer.kind === 'delivered' && known) answer.unsent = true;
    if (answer.kind === 'rejected' && link.startsAs === 'restricted' && /signIn|forbidden/.test(answer.failure.cause))
      answer.failure.cause = 'restricted';
    if (answer.kind === 'unchanged') answer.file = { ...answer.file, identity: link.identity, stamp: stampOf(link) };
    const isMissing = answer.kind === 'rejected' && answer.failure.cause === 'notFound';
    if (isMissing && plan.job.earlier && !link.mirrors && ports.engine.queue.batchOf(id).options.again)
      return { kind: 'passed', as: 'gone', status: 404 };
    // A list whose pages are only guessed ends at the first that is not there.
    if (isMissing && link.list && link.dryPages !== undefined) return { kind: 'passed', as: 'read', status: 404 };
    if (answer.kind === 'challenged' && !link.part)
      answer.withoutCookies = askedWithoutCookies(link, redirects, url, plan.grants);
    if (answer.kind === 'rejected' && !link.part) {
      const host = askedWithoutCookies(link, redirects, url, plan.grants);
      // Some hosts deny that a file exists, but most dead links are just dead.
      const mayHelp =
        host &&
        (WANT_OF_COOKIES.includes(answer.failure.cause) || (await ports.hasCookies(url, plan.request.container)));
      if (mayHelp) answer.failure.withoutCookies = host;
    }
    if (answer.kind !== 'delivered' || link.checksum || link.part || link.scope || fetch.asIs) return answer;
    const { sha256, size } = answer.capture;
    const sameAs = await this.#twins.find(
      id,
      { link: link.url, url, sha256, size },
      link.root === undefined && !link.isFile,
    );
    return sameAs === undefined ? answer : { ...answer, sameAs, likeness: answer.likeness ?? sha256 };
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

  #bandwidthOf(host: HostView | undefined): Bandwidth | undefined {
    if (!host?.bytesPerSecond) return undefined;
    if (!this.#hostBandwidths.has(host)) this.#hostBandwidths.set(host, new Bandwidth(() => host.bytesPerSecond));
    return this.#hostBandwidths.get(host);
  }

  #portsFor({ id, link, redirects }: Job, url: string): TransferPorts {
    const ports = this.#ports;
    const own = this.#bandwidthOf(ports.engine.queue.host(hostOf(url)));
    const sender = isToBeDrawn(redirects) ? ports.tabs : ports.http;
    return {
      staging: ports.staging,
      timeouts: () => (link.part ? PART_TIMEOUTS : ports.engine.queue.settings),
      send: (request, abort) => sender.send(request, abort, () => ports.engine.tell({ kind: 'sent', id })),
      spend: async (bytes, abort) => {
        await own?.spend(bytes, abort);
        await this.#bandwidth.spend(bytes, abort);
      },
      heard: (reply) => ports.engine.tell({ kind: 'heard', id, announcement: readAnnouncement(reply) }),
      progressed: (bytes, total) => {
        const { startedAt = performance.now(), firstByte = bytes } = this.#meters.get(id) ?? {};
        this.#meters.set(id, { startedAt, firstByte, bytes, total });
        ports.progressed();
      },
    };
  }
}
