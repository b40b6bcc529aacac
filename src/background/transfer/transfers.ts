import type { Answer } from '../../core/http/answer';
import { WANT_OF_COOKIES } from '../../core/http/failure';
import type { FileResult } from '../../core/http/file-result';
import { readAnnouncement } from '../../core/http/quota';
import { hostOf } from '../../core/links/address';
import type { Link } from '../../core/links/link';
import type { Fetch } from '../../core/queue/effects';
import type { Ledger } from '../../core/queue/ledger';
import { batchOf, positionOf } from '../../core/queue/link-id';
import type { QueueEvent } from '../../core/queue/queue';
import type { BatchRecord } from '../../core/queue/records';
import { SECOND } from '../../core/time';
import { askedWithoutCookies, permitFor } from '../../core/trust/request';
import type { Transferred } from '../../core/view/link-rows';
import type { Staging } from '../staging/staging';
import type { History } from '../store/history';
import type { Lists } from '../store/lists';
import { Bandwidth } from './bandwidth';
import type { RobotsFiles } from './robots';
import { transfer, type Head, type Request, type TransferPorts } from './transfer';

export interface Sender {
  /** Calls `leaving` just as the request goes out. */
  send(request: Request, signal: AbortSignal, leaving: () => void): Promise<Head>;
}

interface Ports {
  wire: Sender;
  lists: Lists;
  staging: Staging;
  robots: RobotsFiles;
  history: History;
  ledger(): Ledger;
  tell(event: QueueEvent): void;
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
  readonly #histories = new WeakMap<BatchRecord, Promise<boolean>>();
  readonly #bandwidth = new Bandwidth(() => this.#ports.ledger().settings.bytesPerSecond);

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  async run(job: Fetch, signal: AbortSignal): Promise<Answer> {
    const { id, redirects } = job;
    const ports = this.#ports;
    const link = await ports.lists.link(id);
    const url = job.url ?? link.url;
    const { record } = ports.ledger().batchFor(id);
    const grants = { trustedHosts: record.trustedHosts, mayGoLocal: record.mayGoLocal.includes(positionOf(id)) };
    const permit = permitFor(link, redirects, url, grants);
    if (!permit) return { kind: 'rejected', failure: { cause: 'local', url }, unsent: true };
    if (ports.ledger().settings.skipDisallowed && !job.asIs && !(await ports.robots.allows(url))) {
      return { kind: 'rejected', failure: { cause: 'disallowed' }, unsent: true };
    }

    const { authorization, referer } = permit;
    const cookies = permit.cookies
      ? ports.ledger().hostFor(hostOf(url)).record.cleared
        ? 'partitioned'
        : 'ordinary'
      : 'none';
    const request: Request = { url, headers: authorization ? { authorization } : {}, cookies, referer };
    const earlier = await this.#earlier(record, link);
    const answer = await transfer(
      { ...job, checksum: link.checksum, earlier },
      request,
      this.#portsFor(id),
      signal,
    ).finally(() => this.#meters.delete(id));
    if (answer.kind === 'rejected' && WANT_OF_COOKIES.includes(answer.failure.cause)) {
      answer.failure.withoutCookies = askedWithoutCookies(link, redirects, url, grants);
    }
    return answer;
  }

  async #earlier(record: BatchRecord, { url, checksum }: Link): Promise<FileResult | undefined> {
    if (record.savedBefore === 'again' || !(await this.#mayHaveHistory(record))) return undefined;
    const file = await this.#ports.history.find(record.folder, url);
    // A 304 could not show that the earlier file has the checksum which the list states now.
    return file && checksum && checksum.hex !== file.sha256
      ? { ...file, etag: undefined, lastModified: undefined }
      : file;
  }

  /** Most batches go into a new folder, and are spared a look-up for each link. */
  #mayHaveHistory(record: BatchRecord): Promise<boolean> {
    let known = this.#histories.get(record);
    if (!known) {
      const others = [...this.#ports.ledger().batches.values()].filter((batch) => batch.record !== record);
      known = others.some((batch) => batch.record.folder === record.folder)
        ? Promise.resolve(true)
        : this.#ports.history.knows(record.folder).catch(() => true);
      this.#histories.set(record, known);
    }
    return known;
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

  #portsFor(id: number): TransferPorts {
    const ports = this.#ports;
    return {
      staging: ports.staging,
      timeouts: () => ports.ledger().settings,
      send: (request, abort) => ports.wire.send(request, abort, () => ports.tell({ kind: 'sent', id })),
      spend: (bytes, abort) => this.#bandwidth.spend(bytes, abort),
      heard: (reply) => {
        const announcement = readAnnouncement(reply);
        if (announcement) ports.tell({ kind: 'announced', id, announcement });
      },
      progressed: (bytes, total) => {
        const { startedAt = performance.now(), firstByte = bytes } = this.#meters.get(id) ?? {};
        this.#meters.set(id, { startedAt, firstByte, bytes, total });
        ports.progressed();
      },
    };
  }
}
