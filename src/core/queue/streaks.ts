import type { Host } from '../host/host';
import type { Hold } from '../host/record';
import { TURNED_AWAY, type Failure } from '../http/failure';
import { addressBehind } from '../http/sign-in';
import type { Answer } from '../link/answer';
import { batchOf, positionOf } from '../link/id';
import type { ActiveLink, Attempt } from '../link/state';
import { takeOf } from '../take/takes';
import { shapeOf } from '../url/shape';
import type { Owners } from './owners';

/** Dead and forbidden files often sit together, so a few in a row prove nothing. */
const LINKS = { toLookFarther: 3, toSuspect: 5, mostDoublings: 3 };
/** Two addresses of one page are common. */
const PAGES_THAT_ARE_WRONG = 3;

/** One link that gives no file is that link's fault. The same for link after link is about us. */
export class Streaks {
  readonly #owners: Owners;
  /** The hosts that have doubted links: those to be looked at, and the others by the host whose work they wait for. */
  readonly #doubting = new Set<Host>();
  readonly #waiting = new Map<string, Set<Host>>();

  constructor(owners: Owners) {
    this.#owners = owners;
    for (const host of owners.hosts.all()) if (host.record.streak) this.#doubting.add(host);
  }

  /** How many of a host's links have been picked from farther on in its lanes; negative while none is to be. */
  doubtsOf({ record: { streak, trying } }: Host): number {
    return (trying ? LINKS.toSuspect + trying.tries : (streak?.fresh ?? 0)) - LINKS.toLookFarther;
  }

  /** A page is no file, where links like this one have given files. */
  judge(link: ActiveLink, answer: Answer): Answer {
    if (answer.kind !== 'delivered' || answer.likeness === undefined || link.asIs) return answer;
    const { hosts, batches } = this.#owners;
    const { capture, likeness, mirror } = answer;
    const { options } = batches.of(link.id);
    const { keeps, findsBy } = takeOf(options);
    const { host, holdsParts } = batches.laneOf(link.id);
    const wantsPage =
      options.clicked || options.keepPages || holdsParts || capture.folder || (findsBy && keeps === 'all');
    const { url } = capture.redirects[0] ?? capture.reply;
    return capture.isPage && !wantsPage && hosts.named(host).record.fileShape === shapeOf(url)
      ? { kind: 'rejected', failure: { cause: 'page', url: capture.reply.url }, likeness, mirror }
      : answer;
  }

  /** Takes a body from the `last` host on a link's way. One that may be a notice waits for its own host's next answer. */
  delivered(last: Host, link: ActiveLink, answer: Answer & { kind: 'delivered' }, attempt: Attempt): void {
    const { hosts, batches, links, perform } = this.#owners;
    const { capture, sameAs } = answer;
    const lane = batches.laneOf(link.id);
    // Whatever a part gives is its page's affair, and starts or ends no streak.
    if (lane.holdsParts) {
      links.tell(link.id, { on: 'delivered', capture }, attempt);
      return this.#accept(link.id);
    }
    const host = hosts.named(lane.host);
    const { url } = capture.redirects[0] ?? capture.reply;
    const likeness = link.asIs || batches.of(link.id).options.clicked ? undefined : answer.likeness;
    if (last !== host) this.served(last);
    if (!capture.isPage && likeness === undefined) host.noteFileShape(shapeOf(url));
    if (likeness === undefined || likeness === host.record.acceptedLikeness) {
      this.served(host);
      links.tell(link.id, { on: 'delivered', capture }, attempt);
      return this.#accept(link.id, sameAs);
    }
    links.tell(link.id, { on: 'doubted', capture, sameAs }, attempt);
    perform({ kind: 'keep', id: link.id });
    const tried = host.record.trying?.hold;
    if (tried && !('likeness' in tried && tried.likeness === likeness)) this.served(host);
    const isComplete = this.#extend(host, link, likeness);
    this.#doubting.add(host);
    if (isComplete) this.#suspect(host, { cause: 'same', site: url, likeness });
  }

  /** Fails a link that got no file, unless it completes a streak. */
  turnedAway(host: Host, link: ActiveLink, failure: Failure, likeness: string, attempt: Attempt): void {
    const { batches, links } = this.#owners;
    if (batches.laneOf(link.id).holdsParts) return void links.tell(link.id, { on: 'failed', failure }, attempt);
    const { cause, url } = failure;
    const isDenial = cause === 'signIn' || cause === 'forbidden';
    // From a host that gave files, it does not matter what comes in their place.
    const sign = isDenial || host.record.lastFileAt !== undefined ? 'no file' : likeness;
    if (cause === 'notFound') this.served(host);
    else if (!TURNED_AWAY.includes(cause) || url === undefined || (link.excused && !host.record.trying)) this.end(host);
    else if (this.#extend(host, link, sign)) {
      links.tell(link.id, { on: 'excused' }, attempt);
      return this.#suspect(host, {
        cause: isDenial ? 'ban' : 'notice',
        site: addressBehind(link.route?.redirects ?? [], url),
      });
    }
    links.tell(link.id, { on: 'failed', failure }, attempt);
  }

  /** A host has answered a link as usual, so it keeps nothing from us. */
  served(host: Host): void {
    this.end(host);
    if (!host.record.trying) return;
    host.endTrying();
    // Other hosts may have waited for this one.
    this.#owners.scheduler.review();
  }

  /** Ends a streak that came to nothing. */
  end(host: Host): void {
    const { links } = this.#owners;
    const doubted = this.#take(host).filter((id) => links.find(id)?.state.is === 'doubted');
    for (const [nth, id] of doubted.entries()) {
      const state = links.find(id)?.state;
      const isWrong = state?.is === 'doubted' && state.capture.isPage && doubted.length >= PAGES_THAT_ARE_WRONG;
      if (isWrong) links.tell(id, { on: 'failed', failure: { cause: 'samePage', url: state.capture.reply.url } });
      else this.#believe(id, nth > 0 ? doubted[0] : undefined);
    }
  }

  /** Doubt ends where no further answer is to come. */
  endIdle(idle: string[]): void {
    const { hosts, links, scheduler } = this.#owners;
    for (const key of idle) {
      for (const host of this.#waiting.get(key) ?? []) this.#doubting.add(host);
      this.#waiting.delete(key);
    }
    for (const host of this.#doubting) {
      this.#doubting.delete(host);
      const { ledTo, streak } = host.record;
      const busy = [host.key, hosts.keyOf(ledTo?.host ?? host.key)].find((key) => scheduler.hasWork(key));
      if (busy !== undefined) this.#waiting.set(busy, (this.#waiting.get(busy) ?? new Set<Host>()).add(host));
      else if (streak?.links.some((id) => links.find(id)?.state.is === 'doubted')) this.end(host);
    }
  }

  /** Whether the link completes the host's streak. */
  #extend(host: Host, { id, excused }: ActiveLink, likeness: string): boolean {
    if (host.record.streak?.likeness !== likeness) this.end(host);
    const { links = [], fresh = 0 } = host.record.streak ?? {};
    if (!links.includes(id)) host.setStreak({ likeness, links: [...links, id], fresh: fresh + (excused ? 0 : 1) });
    const { streak, hold, trying, falseAlarms = 0 } = host.record;
    const enough = LINKS.toSuspect * 2 ** Math.min(falseAlarms, LINKS.mostDoublings);
    return (streak?.fresh ?? 0) >= enough || trying !== undefined || (hold !== undefined && 'site' in hold);
  }

  #take(host: Host): readonly number[] {
    const ids = host.record.streak?.links ?? [];
    host.setStreak(undefined);
    this.#doubting.delete(host);
    return ids;
  }

  #suspect(host: Host, hold: Hold): void {
    const { batches, links } = this.#owners;
    host.suspect(hold);
    for (const id of this.#take(host)) {
      const isWanted = batches.find(batchOf(id))?.record.cancelled === false;
      if (isWanted && links.find(id)?.state.is !== 'running') links.tell(id, { on: 'excused' });
    }
  }

  #believe(id: number, likeOne?: number): void {
    const { links } = this.#owners;
    const state = links.find(id)?.state;
    if (state?.is !== 'doubted') return;
    links.tell(id, { on: 'believed' });
    this.#accept(id, state.sameAs ?? likeOne);
  }

  #accept(id: number, twin?: number): void {
    const { batches, perform } = this.#owners;
    if ('trouble' in batches.of(id).phase) perform({ kind: 'keep', id });
    if (twin === undefined) return;
    for (const one of [id, twin]) batches.find(batchOf(one))?.setBit(positionOf(one), 'flagged');
  }
}
