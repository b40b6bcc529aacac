import type { Answer } from '../../core/http/answer';
import type { Fetch } from '../../core/queue/effects';
import type { Settings } from '../../core/settings';
import { SECOND } from '../../core/time';
import type { Transferred } from '../../core/view/link-rows';
import type { Staging } from '../staging/staging';
import type { Lists } from '../store/lists';
import { transfer, type Head, type Request, type TransferPorts } from './transfer';

export interface Sender {
  /** Calls `leaving` just as the request goes out. */
  send(request: Request, signal: AbortSignal, leaving: () => void): Promise<Head>;
}

interface Ports {
  wire: Sender;
  lists: Lists;
  staging: Staging;
  settings(): Settings;
  sent(id: number): void;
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

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  async run(job: Fetch, signal: AbortSignal): Promise<Answer> {
    const { id } = job;
    const ports = this.#ports;
    const link = await ports.lists.link(id);
    const own: TransferPorts = {
      staging: ports.staging,
      timeouts: () => ports.settings(),
      send: (request, abort) => ports.wire.send(request, abort, () => ports.sent(id)),
      progressed: (bytes, total) => {
        const meter = this.#meters.get(id) ?? { startedAt: performance.now(), firstByte: bytes };
        this.#meters.set(id, { ...meter, bytes, total });
        ports.progressed();
      },
    };
    return transfer(job, { url: job.url ?? link.url, headers: {} }, own, signal).finally(() => this.#meters.delete(id));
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
}
