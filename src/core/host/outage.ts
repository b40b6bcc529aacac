import type { Frozen } from '../base/readonly';
import { backoffMs } from '../pace/backoff';
import type { Present } from '../settings/present';

const SILENT_HOSTS_TO_GO_DOWN = 5;

export interface OutageRecord {
  /** Hosts whose first tries got no answer at all, since the last answer from anywhere. */
  silent: string[];
  /** Set while the whole queue waits. */
  nextProbeAt?: number;
  probes: number;
  /** When the last outage ended. */
  backAt: number;
}

/** Tells a lost connection from a few dead hosts. While it is down, one request at a time looks for a way out. */
export class Outage {
  #record: OutageRecord;
  readonly #present: Present;
  readonly #reviewAll: () => void;
  /** Dead hosts can be all that is wrong, so each probe goes to a host that has not had its turn. */
  readonly #tried: Set<string>;
  #seemsOnline = true;

  constructor(record: OutageRecord | undefined, present: Present, reviewAll: () => void) {
    this.#record = record ?? { silent: [], probes: 0, backAt: 0 };
    this.#present = present;
    this.#reviewAll = reviewAll;
    this.#tried = new Set(this.#record.silent);
  }

  get record(): Frozen<OutageRecord> {
    return this.#record;
  }

  get isOn(): boolean {
    return this.#record.nextProbeAt !== undefined;
  }

  /** The browser's word on whether it is connected; only a hint. */
  get seemsOnline(): boolean {
    return this.#seemsOnline;
  }

  hadItsTurn(host: string): boolean {
    return this.isOn && this.#tried.has(host);
  }

  /** Gives every host another turn. False if none had had one. */
  startOver(): boolean {
    if (!this.isOn || this.#tried.size === 0) return false;
    this.#tried.clear();
    this.#reviewAll();
    return true;
  }

  probeNow(): void {
    if (this.isOn) this.#record.nextProbeAt = this.#present.now;
  }

  noteConnection(seemsOnline: boolean): void {
    if (seemsOnline && !this.#seemsOnline) this.probeNow();
    this.#seemsOnline = seemsOnline;
  }

  noteSilence(host: string, request: { firstTry: boolean; probe: boolean }): void {
    const [record, wasOn] = [this.#record, this.isOn];
    const { now, settings, random } = this.#present;
    if (!request.firstTry && !wasOn) return;
    const isNew = !record.silent.includes(host);
    if (isNew) record.silent.push(host);
    this.#tried.add(host);
    // Old lists hold long runs of dead hosts, so the backoff grows only once they come round again.
    if (request.probe && wasOn) record.nextProbeAt = now + backoffMs(isNew ? 1 : ++record.probes + 1, settings, random);
    else if (record.silent.length >= SILENT_HOSTS_TO_GO_DOWN)
      record.nextProbeAt ??= now + backoffMs(1, settings, random);
    if (this.isOn !== wasOn) this.#reviewAll();
  }

  end(): void {
    const { isOn } = this;
    if (this.#record.silent.length === 0) return;
    this.#record = { silent: [], probes: 0, backAt: isOn ? this.#present.now : this.#record.backAt };
    this.#tried.clear();
    if (isOn) this.#reviewAll();
  }
}
