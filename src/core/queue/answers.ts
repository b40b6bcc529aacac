// What an answer means: first for the host that gave it, whose state then decides what it costs the link.
import { MAX_RENEWALS } from '../base/limits';
import { isToBeDrawn } from '../http/hop';
import { addressBehind } from '../http/sign-in';
import { rejected } from '../http/verdict';
import type { Answer } from '../link/answer';
import { RANK } from '../link/id';
import type { LinkEvent } from '../link/life';
import type { ActiveLink, Attempt } from '../link/state';
import type { ThrottleEvent } from '../pace/throttle-event';
import { returnToken } from '../schedule/bucket';
import { hostOf } from '../url/address';
import type { DisguisedRefusals } from './disguised-refusals';
import { failIfItsWaitIsTooLong, failIfWaitIsTooLong } from './long-waits';
import type { Owners } from './owners';
import type { Request } from './requests';
import type { Siblings } from './siblings';
import type { Streaks } from './streaks';

/** How hosts say that a signature has run out. */
const EXPIRY_STATUSES = new Set([400, 401, 403, 410]);

const isSilence = (answer: Answer): boolean =>
  answer.kind === 'faulted' &&
  (answer.failure.cause === 'network' || (answer.failure.cause === 'timeout' && answer.reached === undefined));

/** Whether it may be part of an outage. A body that was cut or stalled came from a host that is up. */
const isUnserved = (answer: Answer): boolean =>
  isSilence(answer) || (answer.kind === 'faulted' && answer.failure.cause === 'serverError');

const isSuccess = (answer: Answer): boolean =>
  (answer.kind === 'passed' || answer.kind === 'delivered' || answer.kind === 'unchanged') && !answer.unsent;

/** Those who judge an answer by the answers around it. */
export interface Judges {
  streaks: Streaks;
  disguised: DisguisedRefusals;
  siblings: Siblings;
}

export function handleAnswer(
  owners: Owners,
  { streaks, disguised, siblings }: Judges,
  id: number,
  given: Answer,
): void {
  const { links, requests, batches } = owners;
  siblings.spare(requests.find(id)?.host, given);
  const [link, request] = [links.find(id), requests.end(id)];
  if (!link || !request) return;
  const isPart = batches.laneOf(id).holdsParts;
  // A link's finds join its batch in the same step as its result, and so in the same transaction.
  const fits = !given.finds || batches.of(id).addFinds(given.finds);
  const { hold, ledTo, lastFileAt } = request.host.record;
  const judged: Answer = fits ? streaks.judge(link, given) : rejected({ cause: 'listFull' });
  const answer: Answer = isPart ? judged : disguised.unmask(request.host, link, judged);

  if (isPart) owners.gatherings.noteAnswer(request.host, answer);
  // Pages name many a dead host, which says nothing of the connection and is no reason to hold anything.
  const throttle = isPart && isUnserved(answer) ? undefined : teachHost(owners, request, link, answer);
  if (request.bar && answer.kind === 'refused')
    Object.assign(request.bar, { ending: 'refused', penaltyUntil: request.host.record.pace.penalty?.until });
  else if (request.bar && ('failure' in answer || answer.kind === 'challenged')) request.bar.ending = 'failed';
  const isLost =
    'failure' in answer ||
    answer.kind === 'challenged' ||
    (answer.kind === 'refused' && request.host.tooLongUntil() !== undefined);
  if (answer.kind === 'challenged' && !isPart)
    request.host.hold({ cause: 'challenge', site: addressBehind(link.route?.redirects ?? [], answer.url) });
  if (answer.mirror && isLost) {
    const failure = 'failure' in answer ? answer.failure : undefined;
    links.tell(
      id,
      { on: 'interrupted' },
      { at: request.start.at, host: link.host, failure, status: 'status' in answer ? answer.status : undefined },
    );
    links.tell(id, { on: 'diverted', ...answer.mirror });
  } else moveLink(owners, streaks, request, link, answer, throttle);
  if (!isPart && isSuccess(answer) && links.find(id)?.state.is !== 'doubted') {
    disguised.noteFile(request.host, link, link.route?.url ?? '', lastFileAt);
    // The sign-in that its last links led to does not keep all of them from us.
    const detour = ledTo && owners.hosts.find(owners.hosts.keyOf(ledTo.host));
    if (detour && detour.record.lastFileAt === undefined) streaks.served(detour);
  }
  if (!hold && request.host.record.hold) owners.perform({ kind: 'findMirrors', id: 0, key: request.host.key });

  failIfWaitIsTooLong(owners, request.host);
  if (answer.kind === 'redirected') failIfItsWaitIsTooLong(owners, id);
  if (answer.kind === 'refused') siblings.noteRefusal(request, id, answer.retryAfterMs);
  else if (request.host.record.group && !isUnserved(answer)) siblings.noteAcceptance(request.host, id);
}

/** Returns the throttle that the answer was, if it was one. */
function teachHost(owners: Owners, request: Request, link: ActiveLink, answer: Answer): ThrottleEvent | undefined {
  const { outage, hosts } = owners;
  const { host, start, probes } = request;
  if ('unsent' in answer && answer.unsent) {
    host.noteUnsent(start);
    returnToken(owners.bucket, owners.present.settings);
    return undefined;
  }

  const [wasOffline, firstTry] = [outage.isOn, link.tries.setbacks === 0];
  if (isSilence(answer)) outage.noteSilence(host.key, { firstTry, probe: probes === 'network' });
  else outage.end();
  const { backAt } = outage.record;

  if (isSilence(answer) && wasOffline) {
    if (outage.seemsOnline) host.noteSilenceInOutage(probes !== undefined, backAt);
    return undefined;
  }
  if (answer.kind === 'refused') {
    host.noteRefusal(answer.retryAfterMs !== undefined, backAt);
    return host.noteThrottle(start, { status: answer.status, retryAfterMs: answer.retryAfterMs });
  }
  const timedOut = answer.kind === 'faulted' && answer.failure.cause === 'timeout';
  const throttle = timedOut ? host.noteThrottle(start, {}) : undefined;
  if (isUnserved(answer)) host.noteUnserved({ firstTry, probe: probes === 'host' && host.isDown }, backAt);
  else if (answer.kind === 'redirected') {
    // A resolver never gives anything but redirects, so they count as its successes.
    const isAway = hosts.keyOf(hostOf(answer.to)) !== host.key;
    host.noteService(start, isAway ? 'success' : 'nothing');
    if (isAway) host.noteRedirectAway(answer.to);
  } else if (answer.kind === 'unchanged' || answer.kind === 'passed') host.noteService(start, 'success');
  else if (answer.kind === 'delivered') {
    host.noteService(start, owners.batches.laneOf(link.id).holdsParts ? 'success' : 'file');
    // A page in a tab waits for its scripts, not for its host.
    if (!isToBeDrawn(link.route?.redirects)) host.noteTimes(start, request.sentAt, request.heardAt);
    else host.noteRequestsOfTab(answer.capture.reply.drawn?.requests ?? 0);
  } else if (answer.kind !== 'challenged') host.noteService(start, 'failure');
  return throttle;
}

function moveLink(
  owners: Owners,
  streaks: Streaks,
  { host, start }: Request,
  link: ActiveLink,
  answer: Answer,
  throttle: ThrottleEvent | undefined,
): void {
  const { links, hosts, batches, backlog, outage } = owners;
  const { id, route } = link;
  const { now } = owners.present;
  if (answer.kind === 'delivered') {
    backlog.endRenewal(id);
    backlog.noteLead(host.key);
    return streaks.delivered(host, link, answer, {
      at: start.at,
      host: link.host,
      status: answer.capture.reply.status,
    });
  }

  const attemptOf = (gist: Omit<Attempt, 'at' | 'host'>): Attempt => ({ at: start.at, host: link.host, ...gist });
  const tell = (event: LinkEvent, gist?: Omit<Attempt, 'at' | 'host'>): void =>
    void links.tell(id, event, gist && attemptOf(gist));
  switch (answer.kind) {
    case 'unchanged':
      backlog.noteLead(host.key);
      streaks[answer.unsent ? 'end' : 'served'](host);
      return tell({ on: 'done', status: 'unchanged', ending: { file: answer.file } }, { status: answer.status });
    case 'passed':
      if (!answer.unsent) streaks.served(host);
      return tell(
        { on: 'done', status: answer.as, reason: answer.reason, ending: { twin: answer.twin } },
        answer.unsent ? undefined : { status: answer.status },
      );
    case 'redirected': {
      backlog.noteLead(host.key, hosts.keyOf(hostOf(answer.to)), answer.to);
      const keepsItsPlace = backlog.endRenewal(id) || link.rank < RANK.hop;
      const rank = keepsItsPlace ? link.rank : links.arrive(RANK.hop);
      return tell({ on: 'redirected', hop: answer.hop, to: answer.to, rank }, { status: answer.hop.status });
    }
    case 'refused': {
      const { status, isDisguised } = answer;
      const opensAt = owners.gate(host.key).wait?.until ?? Infinity;
      const gist = {
        failure: { cause: 'refused' as const, status },
        waitMs: opensAt < Infinity ? Math.max(0, opensAt - now) : undefined,
      };
      const until = host.tooLongUntil(batches.of(id).record.patientAt);
      return tell(
        until === undefined
          ? { on: 'refused', status, isDisguised, throttle }
          : { on: 'failed', failure: { cause: 'rateLimited', until } },
        gist,
      );
    }
    case 'faulted': {
      const { failure, reached } = answer;
      const blame = isUnserved(answer) ? (outage.isOn || host.isDown ? 'outage' : 'unserved') : undefined;
      return tell({ on: 'faulted', failure, reached, blame, throttle }, { failure });
    }
    case 'rejected': {
      const { failure, likeness = '' } = answer;
      if (failure.withoutCookies !== undefined) batches.of(id).noteWantOfCookies(failure.withoutCookies);
      const mayHaveExpired = route && link.tries.expired < MAX_RENEWALS && EXPIRY_STATUSES.has(failure.status ?? 0);
      if (!mayHaveExpired || !backlog.mayHaveExpired(host.key, route, start.at))
        return streaks.turnedAway(host, link, failure, likeness, attemptOf({ failure }));
      tell({ on: 'expired' }, { failure });
      return backlog.startRenewal(id, hosts.keyOf(links.get(id).host), host.key, now);
    }
    case 'challenged':
      if (answer.withoutCookies !== undefined) batches.of(id).noteWantOfCookies(answer.withoutCookies);
      if (batches.laneOf(id).holdsParts)
        return tell({ on: 'failed', failure: { cause: 'challenge' } }, { status: answer.status });
      return tell({ on: 'interrupted' }, { failure: { cause: 'challenge', status: answer.status } });
    case 'unresumed':
    case 'unstored':
      return tell({ on: 'interrupted' });
  }
}
