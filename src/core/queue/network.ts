import type { NetworkRecord } from './records';

const SILENT_HOSTS_TO_GO_DOWN = 5;

export const newNetwork = (): NetworkRecord => ({ silent: [], probes: 0, backAt: 0 });

/** Tells a lost connection from a few dead hosts. While it is down, one request at a time looks for a way out. */
export class Network {
  readonly #record: NetworkRecord;
  /** Dead hosts can be all that is wrong, so each probe goes to a host that has not had its turn. */
  readonly #tried: Set<string>;
  /** The browser's word on whether it is connected; only a hint. */
  seemsOnline = true;
  probing = false;

  constructor(record: NetworkRecord) {
    this.#record = record;
    this.#tried = new Set(record.silent);
  }

  get isDown(): boolean {
    return this.#record.nextProbeAt !== undefined;
  }

  get silent(): readonly string[] {
    return this.#record.silent;
  }

  get backAt(): number {
    return this.#record.backAt;
  }

  /** The earliest time at which any request may start. */
  get opensAt(): number {
    if (this.#record.nextProbeAt === undefined) return -Infinity;
    return this.probing ? Infinity : this.#record.nextProbeAt;
  }

  hadItsTurn(host: string): boolean {
    return this.isDown && this.#tried.has(host);
  }

  /** Gives every host another turn. False if none had had one. */
  startOver(): boolean {
    const some = this.#tried.size > 0;
    this.#tried.clear();
    return some;
  }

  probeAt(now: number): void {
    if (this.isDown) this.#record.nextProbeAt = now;
  }

  noteSilence(
    host: string,
    request: { firstTry: boolean; probe: boolean },
    now: number,
    backoffMs: (nth: number) => number,
  ): void {
    const record = this.#record;
    if (!request.firstTry && !this.isDown) return;
    const isNew = !record.silent.includes(host);
    if (isNew) record.silent.push(host);
    this.#tried.add(host);
    // Old lists hold long runs of dead hosts, so the backoff grows only once they come round again.
    if (request.probe && this.isDown) record.nextProbeAt = now + backoffMs(isNew ? 1 : ++record.probes + 1);
    else if (record.silent.length >= SILENT_HOSTS_TO_GO_DOWN) record.nextProbeAt ??= now + backoffMs(1);
  }

  noteAnswer(now: number): void {
    Object.assign(this.#record, newNetwork(), { nextProbeAt: undefined, backAt: this.isDown ? now : this.backAt });
    this.#tried.clear();
  }
}
