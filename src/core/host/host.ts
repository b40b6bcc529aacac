import type { Frozen } from '../base/readonly';
import { MINUTE } from '../base/time';
import { placeOf } from '../http/likeness';
import type { Announcement } from '../http/quota';
import { backoffMs } from '../pace/backoff';
import type { Disguises } from '../pace/disguise';
import type { Learned } from '../pace/floor';
import { isDown, isHopeless, newHealth, noteBreak, noteRefusal, noteUnserved } from '../pace/health';
import { publishedFor, type PublishedLimit } from '../pace/published';
import { noteAnnouncement, quotaWait, returnQuota, spendQuota } from '../pace/quotas';
import type { ThrottleEvent } from '../pace/throttle-event';
import type { Gate } from '../schedule/scheduler';
import type { Present } from '../settings/present';
import type { HostRule } from '../settings/rules';
import { hostOf } from '../url/address';
import { gateOf, limitsFor, type Reason } from './limits';
import type { Group, Hold, HostRecord, Streak } from './record';
import { addBar, countLink, logGap, newTempo, skipBreak, type Bar } from './timeline';
import { afterTry, isTriedFor, newTrying, TRIES_BEFORE_A_HOLD } from './trying';
import * as pacing from '../pace/pace';

/** A request this much later than its host allowed comes after a pause, a sleep or a time with no links. */
const BREAK_MS = 5 * MINUTE;

export interface HostSurroundings {
  present: Present;
  ruleFor(key: string): HostRule | undefined;
  /** Told of each change, by the host itself. */
  changed(host: Host): void;
  throttled(event: ThrottleEvent): void;
}

/** The one owner of a host's record: its pace, health, hold, pause and robots.txt. */
export class Host {
  readonly key: string;
  readonly published: PublishedLimit | undefined;
  readonly #record: HostRecord;
  readonly #around: HostSurroundings;
  readonly #bars: Bar[] = [];
  /** What the user browses is never stored. */
  #browsedAt: number | undefined;
  /** The link that is to show whether a group has one limiter, and so must go just when the others cannot. */
  #check: number | undefined;

  constructor(record: HostRecord, around: HostSurroundings) {
    this.key = record.key;
    this.published = publishedFor(record.key);
    this.#record = record;
    this.#around = around;
  }

  get record(): Frozen<HostRecord> {
    return this.#record;
  }

  get bars(): readonly Readonly<Bar>[] {
    return this.#bars;
  }

  get rule(): HostRule | undefined {
    return this.#around.ruleFor(this.key);
  }

  get limits(): pacing.PaceLimits {
    return limitsFor(this.#record, this.#around.present.settings, this);
  }

  gate(next: number, forPart: boolean): Gate<Reason> {
    const { paused, hold } = this.#record;
    if (next === this.#check && !paused && !hold) return { limit: Infinity, wait: undefined };
    return gateOf(this.#record, limitsFor(this.#record, this.#around.present.settings, this, forPart), this.#browsedAt);
  }

  /** The cap that it has published, unless the user has set its pace. 0 is none. */
  get bytesPerSecond(): number {
    return (this.rule?.minGapMs === undefined && this.published?.bytesPerSecond) || 0;
  }

  get gapMs(): number {
    return pacing.gapMs(this.#record.pace, this.limits);
  }

  get isDown(): boolean {
    return isDown(this.#record.health);
  }

  /** The end of a penalty that is past the longest wait, unless the user has chosen to wait since it was given. */
  tooLongUntil(patientAt = -Infinity): number | undefined {
    const { penalty } = this.#record.pace;
    const isTooLong = penalty && penalty.until - this.#now > this.#around.present.settings.longestWaitMs;
    return isTooLong && penalty.because !== 'cooldown' && penalty.at > patientAt ? penalty.until : undefined;
  }

  // Requests

  /** Takes its turn. `afterBreak`: nothing has been asked of it for a long time. */
  start(othersRunning: number): pacing.Start & { afterBreak: boolean } {
    const { pace, health, quotas, tempo, gapLog } = this.#changing();
    const [now, limits] = [this.#now, this.limits];
    logGap(gapLog, [now, pacing.gapMs(pace, limits), pacing.floorMs(pace, limits)]);
    const start = pacing.noteStart(pace, limits, now, othersRunning);
    const afterBreak = now - Math.max(start.dueAt, health.nextProbeAt ?? 0) > BREAK_MS;
    if (afterBreak) noteBreak(health);
    if (start.others === 0) skipBreak(tempo, start.dueAt, now);
    spendQuota(quotas, now);
    return Object.assign(start, { afterBreak });
  }

  /** Counts a request that began under another pace as its own. */
  adopt(start: pacing.Start): pacing.Start {
    return { ...start, nth: ++this.#changing().pace.starts };
  }

  /** A request has really left, which may be a moment after its start. */
  noteSent(): void {
    this.#changing().pace.lastStartAt = this.#now;
  }

  noteUnsent(start: pacing.Start): void {
    const { pace, quotas } = this.#changing();
    pacing.noteUnsent(pace, start);
    returnQuota(quotas);
  }

  /** Its bar in the timeline, for the request to finish. */
  addBar(): Bar {
    return addBar(this.#bars, this.#now);
  }

  // Answers

  noteQuota(announcement: Announcement, request: { nth: number; othersRunning: number }): void {
    const { pace, quotas } = this.#changing();
    noteAnnouncement(quotas, announcement, request, this.#now);
    const until = quotaWait(quotas)?.until ?? this.#now;
    if (until - this.#now > this.#around.present.settings.longestWaitMs)
      pacing.penalise(pace, { at: this.#now, until, because: 'quota' });
  }

  noteThrottle(start: pacing.Start, throttle: pacing.Throttle): ThrottleEvent {
    const penaltyMs = pacing.noteThrottle(this.#changing().pace, this.limits, start, throttle, this.#now);
    const event: ThrottleEvent = { ...throttle, at: this.#now, host: this.key, phase: 'detected', penaltyMs };
    this.#around.throttled(event);
    return event;
  }

  /** Trouble from before `blameFrom` was the network's. */
  noteRefusal(namedATime: boolean, blameFrom: number): void {
    noteRefusal(this.#changing().health, namedATime, this.#now);
    this.#holdIfHopeless('refusing', blameFrom);
  }

  noteUnserved(request: { firstTry: boolean; probe: boolean }, blameFrom: number): void {
    const { settings, random } = this.#around.present;
    noteUnserved(this.#changing().health, request, this.#now, (nth) => backoffMs(nth, settings, random));
    this.#holdIfHopeless('down', blameFrom);
  }

  /** In an outage it may not be to blame, but a list of dead hosts must still come to an end. */
  noteSilenceInOutage(probe: boolean, blameFrom: number): void {
    const { health } = this.#changing();
    health.troubledSince ??= this.#now;
    if (probe) health.probes++;
    this.#holdIfHopeless('down', blameFrom);
  }

  /** Its limiter has let a request through. */
  noteAccepted(start: pacing.Start): void {
    pacing.noteAccepted(this.#changing().pace, this.limits, start);
  }

  /** It has answered a link. After a redirect to itself it has yet to show whether it can deliver, which is `nothing`. */
  noteService(start: pacing.Start, gave: 'file' | 'success' | 'failure' | 'nothing'): void {
    this.noteAccepted(start);
    const record = this.#record;
    const tookMs = this.#now - start.at;
    record.meanRequestMs = 0.9 * (record.meanRequestMs ?? tookMs) + 0.1 * tookMs;
    if (gave === 'nothing') return;
    record.health = newHealth(gave !== 'failure' || record.health.delivered);
    if (gave !== 'failure') pacing.noteSuccess(record.pace, this.limits, start, this.#now);
    if (gave === 'file') Object.assign(record, { lastFileAt: this.#now, ledTo: undefined });
  }

  noteTimes(start: pacing.Start, sentAt: number, heardAt = this.#now): void {
    pacing.noteTimes(this.#changing().pace, this.limits, start, heardAt - sentAt, this.#now - heardAt);
  }

  /** What a drawn page asked for went unpaced, so the next request waits as long as those parts would have taken. */
  noteRequestsOfTab(count: number): void {
    const { pace } = this.#changing();
    pace.lastStartAt += count * pacing.gapMs(pace, limitsFor(this.#record, this.#around.present.settings, this, true));
  }

  /** Takes what was learned earlier, or at a sibling, in place of what it has taught. */
  relearn(learned: Learned): void {
    Object.assign(this.#changing().pace, { learned: structuredClone(learned), widenedMs: 0 });
  }

  noteRedirectAway(to: string): void {
    const { ledTo } = this.#record;
    const place = placeOf(to);
    this.#changing().ledTo = { place, host: hostOf(to), times: ledTo?.place === place ? ledTo.times + 1 : 1 };
  }

  noteLinkEnded(): void {
    countLink(this.#changing().tempo, this.#now);
  }

  noteFileShape(shape: string): void {
    this.#changing().fileShape = shape;
  }

  /** With no `rules`, the file could not be read, which leaves the last ones standing. */
  noteRobots(name: string, rules: { crawlDelayMs?: number } | undefined): void {
    const { robots } = this.#changing();
    robots[name] = { readAt: this.#now, crawlDelayMs: (rules ?? robots[name])?.crawlDelayMs };
    this.holdIfDelayIsTooLong();
  }

  setStreak(streak: Streak | undefined): void {
    if (streak ?? this.#record.streak) this.#changing().streak = streak;
  }

  setDisguises(disguises: Disguises): void {
    this.#changing().disguises = disguises;
  }

  setGroup(group: Group | undefined): void {
    this.#changing().group = group;
  }

  letCheck(link: number): void {
    this.#changing();
    this.#check = link;
  }

  /** A check's answer says nothing of the pace. */
  noteCheckSent(link: number): void {
    if (link !== this.#check) return;
    this.#check = undefined;
    this.#record.pace.slowedAfter = this.#record.pace.starts;
  }

  // Holds, pauses and settings

  /** It has given no file for link after link, or for one more try since. */
  suspect(hold: Hold): void {
    const record = this.#changing();
    if (!record.hold) record.trying ??= newTrying(hold, this.#now);
    if ((record.trying?.tries ?? 0) >= TRIES_BEFORE_A_HOLD) this.hold(hold);
  }

  noteTry(link: number): void {
    const record = this.#changing();
    const { trying } = record;
    if (!trying) return;
    record.trying = afterTry(trying, link, this.#now, this.#around.present.settings.longestWaitMs);
    if (!record.hold && (!record.trying || trying.tries >= TRIES_BEFORE_A_HOLD)) this.hold(trying.hold);
  }

  /** The user may have dealt with its hold, which one link is to show. */
  tryNow(): void {
    const record = this.#changing();
    if (!record.hold || !('site' in record.hold)) return;
    record.cleared = true;
    record.disguises &&= { signs: record.disguises.signs };
    record.trying = { hold: record.hold, tries: TRIES_BEFORE_A_HOLD, nextAt: this.#now };
  }

  /** It answers links as usual again. */
  endTrying(): void {
    const record = this.#changing();
    const falseAlarms = (record.falseAlarms ?? 0) + (record.hold ? 0 : 1);
    Object.assign(record, { hold: undefined, trying: undefined, falseAlarms });
  }

  hold(hold: Hold): void {
    const record = this.#changing();
    // Tries can end only the hold that they are for.
    if (record.trying && !isTriedFor(hold)) record.trying = undefined;
    if (!record.hold || (isTriedFor(record.hold) && !isTriedFor(hold))) record.hold = hold;
  }

  /** Each link would wait longer than the user has allowed, which is theirs to accept or overrule. */
  holdIfDelayIsTooLong(): void {
    const { minGapMs, source } = this.limits;
    if (source === 'robots' && minGapMs > this.#around.present.settings.longestWaitMs)
      this.hold({ cause: 'crawlDelay' });
  }

  /** Leaves room for the user, if Mosey takes all that the host allows. */
  giveWay(): void {
    const { limits, gapMs } = this;
    const isOwnLimit = gapMs > limits.minGapMs || limits.source === 'announced' || limits.source === 'published';
    if (isOwnLimit || this.#record.quotas.windows.length > 0) this.#browsedAt = this.#now;
  }

  pause(): void {
    this.#changing().paused = true;
  }

  noteVisit(): void {
    const { hold } = this.#changing();
    if (hold && 'site' in hold) hold.visited = true;
  }

  /** Ends its hold. `passed`: the user may have dealt with it. `accepted`: they want what came for link after link. */
  release(as?: 'passed' | 'accepted'): void {
    const record = this.#changing();
    const { hold } = record;
    if (as && hold && 'site' in hold) record.cleared = true;
    if (as === 'accepted' && hold?.cause === 'same') record.acceptedLikeness = hold.likeness;
    // What passes after the user has acted was no refusal.
    record.disguises &&= { signs: record.disguises.signs };
    Object.assign(record, { hold: undefined, trying: undefined, health: newHealth(record.health.delivered) });
  }

  unpause(): void {
    this.#changing().paused = false;
  }

  endPenalty(): void {
    this.#changing().pace.penalty = undefined;
  }

  noteNewSettings(): void {
    // The pace that was measured was that of the old limits.
    this.#record.tempo = newTempo(this.#now);
    if (this.#record.hold?.cause !== 'crawlDelay') return;
    this.#changing().hold = undefined;
    this.holdIfDelayIsTooLong();
  }

  /** Takes over every wait of the host `name`, and what is known of its answers. Its links have moved here from the pace of `other`. */
  inherit(other: Host, name: string): void {
    const [own, from] = [this.#changing(), other.#record];
    if (from.pace.penalty) pacing.penalise(own.pace, from.pace.penalty);
    own.pace.lastStartAt = Math.max(own.pace.lastStartAt, from.pace.lastStartAt);
    if ((quotaWait(from.quotas)?.until ?? 0) >= (quotaWait(own.quotas)?.until ?? 0))
      own.quotas = { ...structuredClone(from.quotas), heardFrom: 0 };
    own.robots[name] ??= from.robots[name];
    own.health.delivered ||= from.health.delivered;
    own.lastFileAt ??= from.lastFileAt;
    own.disguises ??= from.disguises && { signs: structuredClone(from.disguises.signs) };
    own.cleared ||= from.cleared;
    own.acceptedLikeness ??= from.acceptedLikeness;
    own.hold ??= from.hold;
    own.paused ||= from.paused;
  }

  get #now(): number {
    return this.#around.present.now;
  }

  #holdIfHopeless(cause: 'down' | 'refusing', blameFrom: number): void {
    if (isHopeless(this.#record.health, this.#now, this.#around.present.settings.longestWaitMs, blameFrom))
      this.hold({ cause });
  }

  /** The record, for changing. The change is stored, and the schedule looks at the host again, after this event. */
  #changing(): HostRecord {
    this.#record.lastActiveAt = this.#now;
    this.#around.changed(this);
    return this.#record;
  }
}

export type HostView = Pick<
  Host,
  'key' | 'record' | 'bars' | 'rule' | 'published' | 'limits' | 'bytesPerSecond' | 'gapMs' | 'isDown'
>;
