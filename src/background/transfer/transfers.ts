import { SECOND } from '../../core/base/time';
import type { HostView } from '../../core/host/host';
import { isToBeDrawn } from '../../core/http/hop';
import { readAnnouncement } from '../../core/http/quota';
import type { Answer } from '../../core/link/answer';
import { batchOf } from '../../core/link/id';
import { treatmentOf } from '../../core/link/role';
import type { Fetch } from '../../core/queue/effects';
import { besideEarlier } from '../../core/source/compare';
import { explain } from '../../core/take/failures';
import { askedWithoutCookies } from '../../core/trust/request';
import { hostOf } from '../../core/url/address';
import type { Transferred } from '../../core/view/link-rows';
import type { Engine } from '../engine';
import type { PageParts } from '../outputs/page-parts';
import { Readers } from '../readers';
import { Recall } from '../sources/recall';
import type { Staging } from '../staging/staging';
import type { Lists } from '../store/lists';
import type { Store } from '../store/store';
import { Bandwidth } from './bandwidth';
import { Crawls } from './crawls';
import type { Head, Job, Sender, TransferPorts } from './job';
import { nextMirror } from './mirrors';
import { wishOf, type Planner, type Wish } from './planner';
import { transfer } from './transfer';
import { Twins } from './twins';

interface Ports {
  http: Sender;
  tabs: Sender;
  store: Store;
  lists: Lists;
  staging: Staging;
  planner: Planner;
  crawls: Crawls;
  recall: Recall;
  readers: Readers;
  pageParts: PageParts;
  engine: Engine;
  hasCookies(url: string, container?: string): Promise<boolean>;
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
  readonly #twins: Twins;
  readonly #meters = new Map<number, Meter>();
  readonly #bandwidth = new Bandwidth(() => this.#ports.engine.queue.settings.bytesPerSecond);
  readonly #hostBandwidths = new WeakMap<HostView, Bandwidth>();

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#twins = new Twins(ports.store);
  }

  async run(fetch: Fetch, signal: AbortSignal): Promise<Answer> {
    const { lists, engine, planner, crawls, recall } = this.#ports;
    const { id, redirects } = fetch;
    const link = await lists.link(id);
    const batch = engine.queue.batchOf(id);
    const wish = wishOf(batch, link, fetch);
    const { isInsisted } = wish.asking;
    const evidence = isInsisted ? undefined : await crawls.evidenceOf(batch);
    const plan = (redirects.length === 0 && evidence?.objection(link)) || (await planner.plan(engine.queue, wish));
    const given = 'kind' in plan ? explain(plan, { link }) : await this.#fetch({ ...plan, id }, wish, signal);
    const known = await recall.judge(batch, wish.asking, given);
    const answer =
      evidence?.judge(
        link,
        known,
        (key) => batch.positionOf(key) !== undefined,
        'earlier' in plan && plan.earlier !== undefined,
      ) ?? known;
    return { ...answer, mirror: nextMirror(link, redirects) };
  }

  /** A request of no batch. Its body is dropped. */
  async runErrand(wish: Wish, signal: AbortSignal): Promise<Answer> {
    const { engine, planner, staging } = this.#ports;
    const plan = await planner.plan(engine.queue, wish);
    if ('kind' in plan) return plan;
    return engine.errand(hostOf(wish.url), signal, (id) =>
      this.#transfer({ ...plan, id }, signal).finally(() => staging.discard(id)),
    );
  }

  async #fetch(job: Job, { url, grants, container, batch }: Wish, signal: AbortSignal): Promise<Answer> {
    const { id, asking, earlier } = job;
    const { link, redirects } = asking;
    const mayBePart = batch && (link.role !== 'part' || link.was) && !isToBeDrawn(redirects);
    const known = mayBePart ? await this.#ports.pageParts.replyTo(batch, url) : undefined;
    const answer = besideEarlier(await this.#transfer(job, signal, known), earlier, link);
    if (answer.kind === 'delivered')
      return explain(await this.#twins.mark(id, asking, url, known ? { ...answer, unsent: true } : answer), asking);
    const bare = askedWithoutCookies(link, redirects, url, grants);
    const hasCookies =
      bare !== undefined && answer.kind === 'rejected' && (await this.#ports.hasCookies(url, container));
    return explain(answer, asking, bare, hasCookies);
  }

  /** `known` takes the place of a request. */
  #transfer(job: Job, signal: AbortSignal, known?: Head): Promise<Answer> {
    const ports = { ...this.#portsFor(job), ...(known && { send: async () => known }) };
    return transfer(job, ports, signal).finally(() => this.#meters.delete(job.id));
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

  #portsFor({ id, asking: { link, redirects }, request: { url } }: Job): TransferPorts {
    const ports = this.#ports;
    const own = this.#bandwidthOf(ports.engine.queue.host(hostOf(url)));
    const sender = isToBeDrawn(redirects) ? ports.tabs : ports.http;
    return {
      staging: ports.staging,
      readers: ports.readers,
      timeouts: () => treatmentOf(link).limits ?? ports.engine.queue.settings,
      send: async (request, abort) => {
        const head = await sender.send(request, abort, () => ports.engine.tell({ kind: 'sent', id }));
        if (head.is === 'reply' && head.loaded) ports.pageParts.offer(batchOf(id), head.reply.url, head.loaded);
        return head;
      },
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
