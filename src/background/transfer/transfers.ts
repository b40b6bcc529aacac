import type { Answer } from '../../core/http/answer';
import { readAnnouncement } from '../../core/http/quota';
import { hostOf } from '../../core/links/address';
import type { Fetch } from '../../core/queue/effects';
import type { Ledger } from '../../core/queue/ledger';
import type { QueueEvent } from '../../core/queue/queue';
import { SECOND } from '../../core/time';
import type { Transferred } from '../../core/view/link-rows';
import type { Staging } from '../staging/staging';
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
  readonly #bandwidth = new Bandwidth(() => this.#ports.ledger().settings.bytesPerSecond);

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  async run(job: Fetch, signal: AbortSignal): Promise<Answer> {
    const { id } = job;
    const ports = this.#ports;
    const link = await ports.lists.link(id);
    const url = job.url ?? link.url;
    if (ports.ledger().settings.skipDisallowed && !job.asIs && !(await ports.robots.allows(url))) {
      return { kind: 'rejected', failure: { cause: 'disallowed' }, unsent: true };
    }
    const { cleared } = ports.ledger().hostFor(hostOf(url)).record;
    const request: Request = { url, headers: {}, cookies: cleared ? 'partitioned' : 'ordinary' };
    return transfer(job, request, this.#portsFor(id), signal).finally(() => this.#meters.delete(id));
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
