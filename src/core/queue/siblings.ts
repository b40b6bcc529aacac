import { MINUTE, SECOND } from '../base/time';
import type { Host } from '../host/host';
import type { Answer } from '../link/answer';
import { RANK } from '../link/id';
import { learnedFrom, newLearned, withoutStretch } from '../pace/floor';
import { GroupTrial, PROOFS } from '../pace/group-trial';
import { familyOf, siteOf } from '../url/site';
import type { Owners } from './owners';
import type { Request } from './requests';

/** Refusals of two siblings within this time may have one cause. */
const TOGETHER_MS = 5 * SECOND;
/** A longer penalty is not shared on trial. */
const LONG_MS = MINUTE;

interface Check {
  /** The link under way, if one is, and the hosts that have been asked since the refusal, its own first. */
  link?: number;
  asked: string[];
  counts: boolean;
}

interface Site {
  /** The last of its hosts to be refused. */
  teacher?: Host;
  /** By host name: the last refusal, and the end of the wait that it asked for. */
  refused: Map<string, { at: number; until: number }>;
  trial: GroupTrial;
  /** The hosts that have had their turn to be checked. */
  checked: Set<string>;
  check?: Check;
}

/**
 * Finds the hosts of one site that stand behind one limiter. Those that are refused together get one pace, on trial.
 * When that is refused, one of them that has rested is asked at once: if it is refused too, its sibling was the cause.
 */
export class Siblings {
  readonly #owners: Owners;
  readonly #sites = new Map<string, Site>();

  constructor(owners: Owners) {
    this.#owners = owners;
    for (const host of owners.hosts.all())
      if (host.record.pace.learned.estimateMs > 0) this.#siteOf(host.key).teacher = host;
  }

  /** A host that is new starts from what its siblings have taught. */
  welcome(host: Host): void {
    const learned = this.#sites.size > 0 && this.#sites.get(siteOf(host.key))?.teacher?.record.pace.learned;
    if (learned && learned.estimateMs > 0 && !host.record.group) host.relearn(learnedFrom(learned));
  }

  noteRefusal({ host, name }: Request, link: number, retryAfterMs = 0): void {
    const { now, settings } = this.#owners.present;
    if (!settings.learn || host.rule || host.published) return;
    const site = this.#siteOf(name);
    const [{ group }, { trial }] = [host.record, site];
    site.teacher = host;
    site.refused.delete(name);
    site.refused.set(name, { at: now, until: now + retryAfterMs });
    for (const [other, { at, until }] of site.refused) {
      if (now - at <= TOGETHER_MS) break;
      if (until <= now) site.refused.delete(other);
    }

    if (!group) return this.#mayJoin(site, name);
    if (site.check?.link === link) {
      site.check.link = undefined;
      if (site.check.counts) host.setGroup({ ...group, proofs: group.proofs + 1 });
    } else if ((trial.isOpen || !site.check) && trial.isCheckDue(group.proofs))
      this.#check(site, host, { asked: [name], counts: trial.wouldProve(now) });
    trial.isOpen = false;
  }

  noteAcceptance(host: Host, link: number): void {
    const { proofs = 0 } = host.record.group ?? {};
    const site = this.#siteOf(host.key);
    // Nothing speaks for a group one of whose hosts gives no files.
    if (host.record.trying) return this.#part(site, host, 'noProof');
    // What it learns before there is any proof may be the lesson of several limiters.
    if (proofs === 0 && host.record.pace.learned.estimateMs > 0) host.relearn(newLearned());
    const isInVain = site.trial.noteAcceptance(this.#owners.present.now, proofs, host.gapMs <= host.limits.minGapMs);
    const check = site.check?.link === link ? site.check : undefined;
    // The limiter may have opened again in that very moment, but then only for one request.
    if (check && (check.asked.length > 2 || !this.#check(site, host, check))) this.#part(site, host, 'disproof');
    else if (isInVain && !check) this.#part(site, host, 'noProof');
  }

  /** Comes before an answer is judged: on a mere suspicion, one host's check or long penalty must not stop the others. */
  spare(host: Host | undefined, answer: Answer): void {
    const stopsAll =
      answer.kind === 'challenged' || (answer.kind === 'refused' && (answer.retryAfterMs ?? 0) > LONG_MS);
    if (stopsAll && host?.record.group && host.record.group.proofs < PROOFS)
      this.#part(this.#siteOf(host.key), host, 'noProof');
  }

  #siteOf(name: string): Site {
    const key = siteOf(name.replace(/^\*\./, ''));
    const site = this.#sites.get(key) ?? { refused: new Map(), trial: new GroupTrial(), checked: new Set() };
    this.#sites.set(key, site);
    return site;
  }

  #mayJoin(site: Site, name: string): void {
    const { hosts, present } = this.#owners;
    const names = [...site.refused].flatMap(([one, { at }]) => (present.now - at <= TOGETHER_MS ? one : []));
    if (names.length < 2 || !site.trial.isDue()) return;
    const key = `*.${siteOf(name)}`;
    const before = hosts.find(key)?.record.group;
    const families = [...new Set([...(before?.families ?? []), ...names.map(familyOf)])];
    // What one of them waits for would stop them all.
    const isStopped = ({ key: one, record: { paused, hold, trying, pace } }: Host): boolean =>
      (paused || (hold ?? trying) !== undefined || (pace.penalty?.until ?? 0) > present.now + LONG_MS) &&
      (one === key || families.includes(familyOf(one)));
    if ([...hosts.listed()].some(isStopped)) return;

    const host = hosts.at(key);
    if (!before) host.relearn(newLearned());
    host.setGroup({ families, proofs: 0 });
    site.trial.begin(present.now);
    site.check = undefined;
    this.#owners.regroup();
  }

  #part(site: Site, host: Host, because: 'disproof' | 'noProof'): void {
    const { hosts, batches } = this.#owners;
    const names = new Set(Array.from(batches.lanesAt(host.key), (lane) => lane.host));
    host.setGroup(undefined);
    site.trial.end(because);
    site.teacher = undefined;
    this.#owners.regroup();
    for (const name of names) hosts.named(name).relearn(withoutStretch(hosts.named(name).record.pace.learned));
  }

  /** Whether there was another host to ask. */
  #check(site: Site, host: Host, { asked, counts }: Check): boolean {
    const { batches, links, present } = this.#owners;
    const isRested = (name: string): boolean =>
      !asked.includes(name) && (site.refused.get(name)?.until ?? 0) <= present.now;
    const lanes = [...batches.lanesAt(host.key)].filter(
      (one) => one.cursor !== undefined && isRested(one.host) && batches.of(one.batch, 'batch').isGoing,
    );
    // One that has just been checked has not rested as long as the others.
    if (lanes.every((one) => site.checked.has(one.host))) site.checked.clear();
    const lane = lanes.findLast((one) => !site.checked.has(one.host));
    const link =
      lane?.cursor === undefined
        ? links.at(host.key).findLast((one) => one.state.is === 'waiting' && isRested(one.host))?.id
        : batches.of(lane.batch, 'batch').idAt(lane.cursor);
    if (link === undefined || !links.tell(link, { on: 'next', rank: links.arrive(RANK.clicked) })) return false;
    site.check = { link, counts, asked: [...asked, links.get(link).host] };
    site.checked.add(links.get(link).host);
    host.letCheck(link);
    return true;
  }
}
