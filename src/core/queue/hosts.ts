import { isDown, newHealth, probeWait } from '../pace/health';
import { limitOf, newPace, waitOf, type PaceLimits, type PaceReason } from '../pace/pace';
import type { Gate } from '../schedule/scheduler';
import { latest, type Wait } from '../schedule/wait';
import type { Settings } from '../settings';
import { DAY } from '../time';
import type { Lane } from './batch';
import type { HostRecord } from './records';

/** Everything that can make a host wait. */
export type Reason = PaceReason | 'down' | 'offline' | 'funnel' | 'hold' | 'pause';

export interface Host {
  readonly record: HostRecord;
  /** Its own links, in each batch. */
  readonly lanes: Set<Lane>;
}

const KEEP_PACE_MS = 90 * DAY;

export const untilUser = (because: Reason): Wait<Reason> => ({ until: Infinity, because });

/** The hosts that have a row, and the records of those that had one. */
export class Hosts {
  readonly #listed = new Map<string, Host>();
  readonly #unlisted: Map<string, HostRecord>;
  readonly #changed = new Set<HostRecord>();
  readonly #dropped = new Set<string>();

  constructor(records: HostRecord[]) {
    this.#unlisted = new Map(records.map((record) => [record.key, record]));
  }

  /** Gives a row to each stored host that has not been forgotten. */
  relist(now: number, settings: Settings): string[] {
    const recent = [...this.#unlisted.values()].filter((record) => !isForgettable(record, now, settings));
    return recent.map(({ key }) => this.get(key).record.key);
  }

  get(key: string): Host {
    let host = this.#listed.get(key);
    if (!host) {
      this.#listed.set(key, (host = { record: this.#unlisted.get(key) ?? newRecord(key), lanes: new Set() }));
      this.#unlisted.delete(key);
    }
    return host;
  }

  all(): Iterable<Host> {
    return this.#listed.values();
  }

  changed(record: HostRecord): void {
    this.#changed.add(record);
    this.#dropped.delete(record.key);
  }

  /** Takes the rows of long-inactive hosts away, and much later their pace. Returns who lost a row. */
  forget(now: number, settings: Settings, isIdle: (host: Host) => boolean): string[] {
    const stale = [...this.#listed.values()].filter(
      (host) => isForgettable(host.record, now, settings) && isIdle(host),
    );
    for (const { record } of stale) {
      this.#listed.delete(record.key);
      this.#unlisted.set(record.key, record);
    }
    for (const { key, lastActiveAt } of this.#unlisted.values()) {
      if (now - lastActiveAt < settings.forgetAfterMs + KEEP_PACE_MS) continue;
      this.#unlisted.delete(key);
      this.#dropped.add(key);
    }
    return stale.map(({ record }) => record.key);
  }

  takeChanges(): { hosts: HostRecord[]; forgottenHosts: string[] } {
    const changes = { hosts: [...this.#changed], forgottenHosts: [...this.#dropped] };
    this.#changed.clear();
    this.#dropped.clear();
    return changes;
  }
}

/** What a host's own record allows. */
export function gateOf({ pace, health, hold, paused }: HostRecord, limits: PaceLimits): Gate<Reason> {
  return {
    limit: isDown(health) ? 1 : limitOf(pace, limits),
    wait: latest<Reason>(
      hold && untilUser('hold'),
      paused ? untilUser('pause') : undefined,
      probeWait(health),
      waitOf(pace, limits),
    ),
  };
}

function newRecord(key: string): HostRecord {
  return { key, pace: newPace(), health: newHealth(), paused: false, lastActiveAt: -Infinity };
}

function isForgettable({ lastActiveAt, pace }: HostRecord, now: number, settings: Settings): boolean {
  return now - lastActiveAt >= settings.forgetAfterMs && now >= (pace.penalty?.until ?? now);
}
