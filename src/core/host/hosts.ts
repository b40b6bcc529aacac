import { Pending } from '../base/pending';
import type { Frozen } from '../base/readonly';
import { DAY } from '../base/time';
import type { ThrottleEvent } from '../pace/throttle-event';
import type { Present } from '../settings/present';
import { Host, type HostSurroundings } from './host';
import { PaceKeys } from './pace-keys';
import { newHostRecord, type HostRecord } from './record';

const KEEP_PACE_MS = 90 * DAY;

export interface HostChanges {
  hosts: Frozen<HostRecord>[];
  forgottenHosts: string[];
  events: ThrottleEvent[];
}

/** All hosts, each under the key of its pace: its name, or the pattern of a rule or a group that shares one. */
export class Hosts {
  readonly #present: Present;
  readonly #around: HostSurroundings;
  readonly #review: (key: string) => void;
  readonly #listed = new Map<string, Host>();
  /** Those that have lost their row, and keep their pace. */
  readonly #unlisted = new Map<string, Host>();
  readonly #changed = new Pending<Host>();
  readonly #dropped = new Pending<string>();
  readonly #events: ThrottleEvent[] = [];
  #keys: PaceKeys;

  /** `review` is told of each host whose waits may have changed. */
  constructor(records: HostRecord[], present: Present, review: (key: string) => void) {
    this.#present = present;
    this.#review = review;
    this.#keys = new PaceKeys(present.settings.rules, records);
    this.#around = {
      present,
      ruleFor: (key) => this.#keys.ruleFor(key),
      throttled: (event) => this.log(event),
      changed: (host) => {
        this.#changed.add(host);
        this.#dropped.delete(host.key);
        review(host.key);
      },
    };
    for (const record of records) this.#unlisted.set(record.key, new Host(record, this.#around));
    for (const host of this.#unlisted.values())
      if (!this.#isForgettable(host) && this.#keys.isInUse(host.key)) this.at(host.key);
  }

  keyOf(name: string): string {
    return this.#keys.keyOf(name);
  }

  /** The host with this key, which gets a row if it has none. */
  at(key: string): Host {
    let host = this.#listed.get(key);
    if (!host) {
      this.#listed.set(key, (host = this.#unlisted.get(key) ?? new Host(newHostRecord(key), this.#around)));
      this.#unlisted.delete(key);
      this.#review(key);
    }
    return host;
  }

  named(name: string): Host {
    return this.at(this.keyOf(name));
  }

  /** Unlike `at`, this changes nothing. */
  find(key: string): Host | undefined {
    return this.#listed.get(key) ?? this.#unlisted.get(key);
  }

  listed(): Iterable<Host> {
    return this.#listed.values();
  }

  /** With or without a row. */
  all(): Host[] {
    return [...this.#listed.values(), ...this.#unlisted.values()];
  }

  held(): Host[] {
    return this.all().filter(({ record }) => record.hold ?? record.trying);
  }

  log(event: ThrottleEvent): void {
    this.#events.push(event);
  }

  /**
   * Applies the present rules and groups. Those of the host `names` that this moves to another pace take their waits
   * along. Returns the keys that have lost their rows.
   */
  regroup(names: Set<string>): string[] {
    const before = this.#keys;
    this.#keys = new PaceKeys(
      this.#present.settings.rules,
      this.all().map(({ record }) => record),
    );
    const listed = [...this.#listed.values()];
    for (const name of new Set([...names, ...listed.map(({ key }) => key).filter((key) => !key.startsWith('*'))])) {
      const from = this.find(before.keyOf(name));
      if (from && from.key !== this.keyOf(name)) this.named(name).inherit(from, name);
    }
    const left = listed.filter(({ key }) => !this.#keys.isInUse(key));
    for (const host of left) {
      // Its pause and hold have moved, and must not come back if the rule does.
      host.unpause();
      host.release();
      this.#unlist(host);
    }
    return left.map(({ key }) => key);
  }

  /** Takes the rows of long-inactive hosts away, and much later their pace. Returns who lost a row. */
  forget(isIdle: (key: string) => boolean): string[] {
    const { now, settings } = this.#present;
    const stale = [...this.#listed.values()].filter((host) => this.#isForgettable(host) && isIdle(host.key));
    for (const host of stale) this.#unlist(host);
    for (const { key, record } of this.#unlisted.values()) {
      if (now - record.lastActiveAt < settings.forgetAfterMs + KEEP_PACE_MS) continue;
      this.#unlisted.delete(key);
      this.#dropped.add(key);
    }
    return stale.map(({ key }) => key);
  }

  takeChanges(): HostChanges {
    return {
      hosts: this.#changed.take().map(({ record }) => record),
      forgottenHosts: this.#dropped.take(),
      events: this.#events.splice(0),
    };
  }

  #unlist(host: Host): void {
    this.#listed.delete(host.key);
    this.#unlisted.set(host.key, host);
  }

  #isForgettable({ record: { lastActiveAt, pace } }: Host): boolean {
    const { now, settings } = this.#present;
    return now - lastActiveAt >= settings.forgetAfterMs && now >= (pace.penalty?.until ?? now);
  }
}
