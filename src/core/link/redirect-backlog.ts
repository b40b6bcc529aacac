import { SECOND } from '../base/time';
import type { Wait } from '../schedule/wait';
import type { Route } from './state';

/** Hops that may wait at a target before its sources are held back. */
const BACKLOG = 2;
/** Redirects in a row to one target after which a source is held back: at first, and once it has led elsewhere. */
const RUN = { atFirst: 2, afterAnother: 20 };
/** How old a hop may be when it is sent: by default, and at a host whose addresses were seen to expire. */
const FRESH_MS = { usually: 10 * SECOND, expiring: SECOND };
/** How long a target stands still for a hop that is being renewed. */
const RENEWAL_MS = 10 * SECOND;

interface Source {
  target: string;
  /** Redirects to it that are still needed before it is held back. */
  toGo: number;
}

/**
 * Keeps signed addresses from expiring in the queue. A source that keeps leading to one waiting host is held back,
 * and a hop that has waited long is fetched anew from its link just when its turn comes.
 */
export class RedirectBacklog {
  readonly #review: (host: string) => void;
  readonly #sources = new Map<string, Source>();
  readonly #hasWork: (host: string) => boolean;
  /** The sources that each target's backlog may be holding back, longest first. */
  readonly #heldBy = new Map<string, Set<string>>();
  readonly #backlogs = new Map<string, number>();
  readonly #expiring = new Set<string>();
  readonly #renewals = new Map<number, { source: string; target: string; until: number }>();

  constructor(review: (host: string) => void, hasWork: (host: string) => boolean) {
    this.#review = review;
    this.#hasWork = hasWork;
  }

  /** Notes where a host's answer led: to an address on `target`, or with none, to a file of its own. */
  noteLead(source: string, target?: string, url?: string): void {
    const known = this.#sources.get(source);
    if (target === source || (!known && target === undefined)) return;
    const leadsTo = target !== undefined && this.#mayExpire(target, url ?? '') ? target : '';
    if (known?.target === leadsTo) known.toGo--;
    else this.#sources.set(source, { target: leadsTo, toGo: (known ? RUN.afterAnother : RUN.atFirst) - 1 });
    if (known?.target === leadsTo && known.toGo <= 0)
      this.#heldBy.set(leadsTo, (this.#heldBy.get(leadsTo) ?? new Set<string>()).add(source));
  }

  /** Counts a hop in or out of those waiting at a host. */
  noteBacklog(target: string, by: 1 | -1): void {
    const backlog = (this.#backlogs.get(target) ?? 0) + by;
    this.#backlogs.set(target, backlog);
    const held = this.#heldBy.get(target);
    if (by > 0 || !held) return;
    // Thousands of sources may share a target, so only a few are woken until it runs dry.
    let toWake = backlog > 0 ? BACKLOG : Infinity;
    const woken = [];
    for (const source of held) {
      if (toWake <= 0) break;
      held.delete(source);
      if (this.targetOf(source) !== target || !this.#hasWork(source)) continue;
      this.#review(source);
      woken.push(source);
      toWake--;
    }
    for (const source of woken) held.add(source);
  }

  targetOf(source: string): string | undefined {
    return this.#sources.get(source)?.target;
  }

  waitOf(host: string, lastStartAt: number): Wait<'backlog' | 'gap'> | undefined {
    for (const { source, target, until } of this.#renewals.values()) {
      if (source === host) return undefined;
      if (target === host) return { until, because: 'gap' };
    }
    const { target = '', toGo = 1 } = this.#sources.get(host) ?? {};
    const excess = Math.min(-toGo, (this.#backlogs.get(target) ?? 0) - BACKLOG);
    if (excess < 0) return undefined;
    // Its other links may lead elsewhere, so it is slowed ever more and never stopped.
    return { until: lastStartAt + 2 * SECOND * 2 ** Math.min(excess, 10), because: 'backlog' };
  }

  /** `unavoidableMs` is how long even a renewed hop would have to wait. */
  isStale(target: string, { url, since }: Route, now: number, unavoidableMs: number): boolean {
    const freshMs = FRESH_MS[this.#expiring.has(target) ? 'expiring' : 'usually'];
    return this.#mayExpire(target, url) && now - since > freshMs + unavoidableMs;
  }

  /** Whether a hop that was turned away may have been too old. If so, the host's hops are kept fresh from now on. */
  mayHaveExpired(target: string, { since }: Route, sentAt: number): boolean {
    if (sentAt - since <= FRESH_MS.expiring) return false;
    this.#expiring.add(target);
    return true;
  }

  /** The target waits for this one hop, or all its stale hops would be renewed at once and go stale again. */
  startRenewal(id: number, source: string, target: string, now: number): void {
    if (source !== target) this.#renewals.set(id, { source, target, until: now + RENEWAL_MS });
    this.#review(source);
    this.#review(target);
  }

  endRenewal(id: number): boolean {
    const renewal = this.#renewals.get(id);
    if (!renewal) return false;
    this.#renewals.delete(id);
    this.#review(renewal.source);
    this.#review(renewal.target);
    return true;
  }

  /** Signatures live in the query. */
  #mayExpire(target: string, url: string): boolean {
    return url.includes('?') || this.#expiring.has(target);
  }
}
