import { MINUTE, SECOND } from '../base/time';
import type { Host } from '../host/host';
import type { Failure } from '../http/failure';
import { placeOf } from '../http/likeness';
import { addressBehind } from '../http/sign-in';
import type { Answer } from '../link/answer';
import { batchOf, RANK } from '../link/id';
import type { ActiveLink } from '../link/state';
import {
  afterStay,
  isFault,
  isRefusal,
  isTrialDue,
  NEW_SIGN,
  signOf,
  type Disguises,
  type Sign,
} from '../pace/disguise';
import type { Learned } from '../pace/floor';
import { takeOf } from '../take/takes';
import { hostOf } from '../url/address';
import type { Owners } from './owners';

const FAILURES_KEPT = 1000;
const FEW_ATTEMPTS = 4;
/** A trial rests for as long as the host has just needed to give a file again. With no such file, it guesses. */
const REST = { margin: 1.2, mostMs: 15 * SECOND, guessedGaps: 4, guessedLeastMs: 2 * SECOND };
/** So many refusals in a row may be a ban or a sign-in after all. */
const LONG_RUN = 6;
const RESTED_MS = 10 * MINUTE;

/** A link that fails, and later gives its file unchanged, was refused. Once that is seen, its like count as refusals. */
export class DisguisedRefusals {
  readonly #owners: Owners;
  /** Where each host last sent a link that got no file. */
  readonly #places = new WeakMap<Host, string>();
  /** What each host had taught before its last run, which a dead link may have begun. */
  readonly #learnedBefore = new WeakMap<Host, Learned>();

  constructor(owners: Owners) {
    this.#owners = owners;
  }

  /** Notes a failure, and gives it as the refusal that it is, if that is known. */
  unmask(asked: Host, link: ActiveLink, answer: Answer): Answer {
    if (answer.kind === 'redirected' && asked.record.disguises) {
      const place = placeOf(answer.to);
      const [name] = Object.entries(asked.record.disguises.signs).find(([, sign]) => sign?.place === place) ?? [];
      const isNotice = name !== undefined && !this.#isOnTrial(asked, link);
      return isNotice ? this.#refusal(asked, link, name, answer.hop.status, answer.to) : answer;
    }
    if (answer.kind !== 'faulted' && (answer.kind !== 'rejected' || answer.unsent)) return answer;
    const { failure } = answer;
    const name = signOf(failure);
    if (name === undefined) return answer;

    const host = this.#blamed(asked, link, failure);
    const sign = signIn(host, name);
    const isSpent = isFault(name) && link.tries.retries > 0 && link.tries.refusals > 0;
    if (this.#isOnTrial(host, link)) this.#stay(host, name, keeping(sign, link, sign.passes > 0));
    else if (host === asked && isRefusal(name, sign) && !isSpent && this.#mayBeAtItsLimit(host, name))
      return this.#refusal(host, link, name, failure.status ?? 200, failure.url);
    else this.#extendRun(host, link, name, isFault(name) ? sign : keeping(sign, link));
    if (link.route && failure.status === undefined && failure.url !== undefined && signIn(host, name).passes === 0)
      this.#places.set(host, placeOf(failure.url));
    return answer;
  }

  /** A link has given what it should, at the `url` of this host. */
  noteFile(host: Host, link: ActiveLink, url: string, lastFileAt: number | undefined): void {
    const { now } = this.#owners.present;
    const { run, trial } = host.record.disguises ?? {};
    const passed = [trial, run].find((one) => one?.link === link.id)?.sign ?? lastFaultOf(link);
    if (trial?.link === link.id) change(host, { trial: undefined });
    if (passed !== undefined) this.#pass(host, passed, url);
    if (run && run.link !== link.id)
      this.#mayTry(host, REST.margin * (now - Math.max(lastFileAt ?? 0, run.since - 2 * host.gapMs)));
    if (run) change(host, { run: undefined });
  }

  /** A host's last links have failed, so no file is to come that could end their run. */
  noteIdle(host: Host | undefined): void {
    if (!host?.record.disguises?.run) return;
    if (host.record.disguises.run.since - (host.record.lastFileAt ?? -Infinity) < MINUTE)
      this.#mayTry(host, Math.max(REST.guessedGaps * host.gapMs, REST.guessedLeastMs));
    change(host, { run: undefined });
  }

  /** A limiter shuts only after it has given files, and a run of links that are not found is never waited out. */
  #mayBeAtItsLimit({ record: { disguises, lastFileAt = -Infinity } }: Host, name: string): boolean {
    const { since = this.#owners.present.now, length = 0 } = disguises?.run ?? {};
    return since - lastFileAt < RESTED_MS && (length < LONG_RUN || !name.startsWith('notFound'));
  }

  #isOnTrial(host: Host, { id }: ActiveLink): boolean {
    return host.record.disguises?.trial?.link === id;
  }

  /** A notice may lie on a host of its own, which never gives a file. */
  #blamed(asked: Host, { route }: ActiveLink, { status }: Failure): Host {
    const from = status === undefined && asked.record.lastFileAt === undefined ? route?.redirects.at(-1) : undefined;
    const source = from && this.#owners.hosts.named(hostOf(from.url));
    return source?.record.lastFileAt === undefined ? asked : source;
  }

  #refusal(host: Host, link: ActiveLink, name: string, status: number, url: string | undefined): Answer {
    if (!host.record.disguises?.run) this.#learnedBefore.set(host, structuredClone(host.record.pace.learned));
    this.#extendRun(host, link, name, signIn(host, name));
    if (url !== undefined && (host.record.disguises?.run?.length ?? 0) >= LONG_RUN)
      host.suspect({
        cause: /^(signIn|forbidden)/.test(name) ? 'ban' : 'notice',
        site: addressBehind(link.route?.redirects ?? [], url),
      });
    return { kind: 'refused', status, isDisguised: true };
  }

  #extendRun(host: Host, { id }: ActiveLink, name: string, sign: Sign): void {
    const run = host.record.disguises?.run ?? { sign: name, link: id, since: this.#owners.present.now, length: 0 };
    change(host, { run: { ...run, length: run.length + 1 } }, name, sign);
  }

  #mayTry(host: Host, restMs: number): void {
    const { batches, links, present } = this.#owners;
    const { run, trial } = host.record.disguises ?? {};
    if (!run || (trial && links.find(trial.link))) return;
    const before = signIn(host, run.sign);
    const sign = { ...before, runs: before.runs + 1 };
    const options = batches.find(batchOf(run.link))?.options;
    const isTried =
      isTrialDue(run, sign, options !== undefined && takeOf(options).scope !== undefined) &&
      this.#isWanted(run.link) &&
      // A fault that has used up its retries has had its trials.
      !(isFault(run.sign) && !links.find(run.link)) &&
      links.tell(run.link, { on: 'trial', rank: links.arrive(RANK.clicked) });
    const notBefore = present.now + Math.min(restMs, REST.mostMs);
    change(host, { trial: isTried ? { sign: run.sign, link: run.link, notBefore } : undefined }, run.sign, sign);
  }

  #stay(host: Host, name: string, sign: Sign): void {
    const learned = this.#learnedBefore.get(host);
    if (learned && sign.passes > 0) host.relearn(learned);
    change(host, { trial: undefined }, name, afterStay(sign));
  }

  #pass(host: Host, name: string, fileUrl: string): void {
    const { links } = this.#owners;
    const { passes, runs, failed, place = this.#places.get(host) } = signIn(host, name);
    const isNotice = name.endsWith(' 200') && place !== placeOf(fileUrl);
    change(host, {}, name, { passes: passes + 1, stays: 0, runs, failed: [], place: isNotice ? place : undefined });
    for (const id of failed) if (this.#isWanted(id) && !links.find(id)) links.tell(id, { on: 'excused' });
  }

  #isWanted(id: number): boolean {
    const batch = this.#owners.batches.find(batchOf(id));
    return batch !== undefined && !batch.record.cancelled && batch.phase.is !== 'ended';
  }
}

function lastFaultOf({ tries, attempts, host }: ActiveLink): string | undefined {
  const { failure, host: at } = (tries.setbacks > 0 && attempts.findLast((one) => one.failure)) || {};
  return failure && at === host ? signOf(failure) : undefined;
}

const signIn = (host: Host, name: string): Sign => host.record.disguises?.signs[name] ?? NEW_SIGN;

/** A link is queued again only once, unless it has had few attempts and its trial may have met the limiter. */
const keeping = (sign: Sign, { id, excused, attempts }: ActiveLink, mayBeChance = false): Sign =>
  excused && !(mayBeChance && attempts.length < FEW_ATTEMPTS)
    ? sign
    : { ...sign, failed: [...sign.failed.slice(1 - FAILURES_KEPT), id] };

function change(host: Host, changes: Omit<Disguises, 'signs'>, name?: string, sign?: Sign): void {
  const { signs, ...rest } = host.record.disguises ?? { signs: {} };
  host.setDisguises({ ...rest, ...changes, signs: name === undefined ? signs : { ...signs, [name]: sign } });
}
