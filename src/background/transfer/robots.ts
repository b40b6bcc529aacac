import { parseRobots, ROBOTS_BYTES, ROBOTS_WAIT_MS, type Directions, type Robots } from '../../core/http/robots';
import { judgeRedirect, judgeStatus } from '../../core/http/status';
import type { FetchRobots } from '../../core/queue/effects';
import type { RobotsAnswer } from '../../core/queue/events';
import { permitFor } from '../../core/trust/request';
import { hostOf, isLocal } from '../../core/url/address';
import { PieceReader } from '../staging/piece-reader';
import type { Lists } from '../store/lists';
import type { Store } from '../store/store';
import type { Sender } from './job';

const HOSTS_CACHED = 100;

/** Fetches and keeps each host's robots.txt. One that is broken or slow changes nothing. */
export class RobotsFiles {
  readonly #store: Store;
  readonly #lists: Lists;
  readonly #http: Sender;
  readonly #rules = new Map<string, Promise<Directions | undefined>>();

  constructor(store: Store, lists: Lists, http: Sender) {
    this.#store = store;
    this.#lists = lists;
    this.#http = http;
  }

  async at(url: string): Promise<Directions> {
    const host = hostOf(url);
    const rules = this.#rules.get(host) ?? this.#store.robots(host);
    if (this.#rules.size >= HOSTS_CACHED) this.#rules.clear();
    this.#rules.set(host, rules);
    return (await rules) ?? { rules: [] };
  }

  async fetch(job: FetchRobots, leaving: () => void): Promise<RobotsAnswer> {
    try {
      const link = await this.#lists.link(job.link);
      const own = new URL('/robots.txt', link.url);
      if (!permitFor(link, [], own.href, { trustedHosts: [], mayGoLocal: false })) return { kind: 'failed' };
      const found = await this.#read(job.url ?? own.href, leaving);
      if ('kind' in found) return found;
      await this.#store.putRobots(hostOf(own), { rules: found.rules, sitemaps: found.sitemaps });
      this.#rules.delete(hostOf(own));
      return { kind: 'read', crawlDelayMs: found.crawlDelayMs };
    } catch (error) {
      console.warn(error);
      return { kind: 'failed' };
    }
  }

  async #read(url: string, leaving: () => void): Promise<Robots | RobotsAnswer> {
    const head = await this.#http.send(
      { url, headers: {}, cookies: 'none' },
      AbortSignal.timeout(ROBOTS_WAIT_MS),
      leaving,
    );
    if (head.is === 'error') return { kind: 'failed' };
    if (head.is === 'redirect') {
      const answer = judgeRedirect(head.hop, head.target, head.unsent);
      const follows = answer.kind === 'redirected' && (isLocal(hostOf(url)) || !isLocal(hostOf(answer.to)));
      return follows ? answer : { rules: [] };
    }
    const reader = head.body && new PieceReader(head.body);
    const verdict = judgeStatus(head.reply);
    const bytes = verdict ? undefined : await reader?.upTo(ROBOTS_BYTES);
    reader?.cancel();
    // A server's error does not take back the rules that it gave before.
    if (verdict?.kind === 'faulted') return { kind: 'failed' };
    return verdict?.kind === 'refused' ? verdict : parseRobots(new TextDecoder().decode(bytes));
  }
}
