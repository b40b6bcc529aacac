import { MINUTE, SECOND } from '../core/base/time';
import type { ThrottleEvent } from '../core/pace/throttle-event';
import type { ShownHold } from '../core/view/holds';
import type { HostRow, Standing } from '../core/view/host-rows';
import { line, t } from './catalog';
import { formatCountdown, formatDuration, formatMoment, formatRoughly } from './units';

const withStatus = (text: string, status: number | undefined): string =>
  t('withStatus', text, String(status ?? t('timedOut')));

/** "Deferred · asked us to wait (429) · resumes in 3:10 · last file 40 s ago" */
export function describeHost(row: HostRow, now: number): string {
  const { standing, lastFileAt, waitsFor, penalty, progress, silentSince } = row;
  const idleMs = now - (lastFileAt ?? NaN);
  return line(
    (standing.state === 'working' && describeSilence(silentSince, now)) || t(`state_${standing.state}`),
    standing.state === 'needsYou' && standing.at && t('leadsTo', standing.at),
    standing.state === 'deferred' && describeDeferral(standing, now),
    standing.state === 'inactive' && progress.failed > 0 && t('failedCount', progress.failed),
    standing.state === 'inactive' &&
      penalty &&
      penalty.until > now &&
      t('penaltyUntil', formatMoment(penalty.until, now)),
    waitsFor && t('waitsFor', waitsFor),
    // While files keep coming, their age would only flicker.
    idleMs >= (standing.state === 'working' ? 10 * SECOND : 0) && t('lastFile', formatRoughly(idleMs)),
  );
}

/** Nothing, while the silence is still an ordinary one. */
export function describeSilence(since: number | undefined, now: number): string | false {
  return since !== undefined && now - since >= 5 * SECOND && t('noAnswerFor', formatRoughly(now - since));
}

function describeDeferral({ because, until, status }: Standing & { state: 'deferred' }, now: number): string {
  const reason = t(`because_${because}`);
  const throttled = because === 'penalty' || because === 'throttled' || because === 'cooldown';
  return line(
    throttled ? withStatus(reason, status) : reason,
    describeNextTry(until, now, throttled || because === 'quota'),
  );
}

export function describeNextTry(at: number, now: number, certain = false): string {
  return at <= now || at === Infinity
    ? t('tryingNow')
    : t(certain ? 'resumesIn' : 'nextTryIn', formatCountdown(at - now));
}

export const describeHold = ({ cause }: ShownHold): string => t(`hold_${cause}`);

/** "gap 1.5 sec · learned, about 40 a minute · 1 at once" */
export function describePace(row: HostRow, now: number): string {
  const { gapMs, atOnce, isGroup } = row;
  return line(
    gapMs > 0 ? t('gap', formatDuration(gapMs)) : t('noGap'),
    describeSource(row, now),
    t('atOnce', atOnce),
    isGroup && t('oneLimiter'),
  );
}

function describeSource({ source, floorMs, quota }: HostRow, now: number): string {
  if (source === 'learned') return t('source_learned', Number((MINUTE / floorMs).toPrecision(2)));
  if (source === 'announced' && quota && quota.resetAt > now) return t('quotaLeft', Math.max(0, quota.left));
  return t(`source_${source}`);
}

export function describeEvent({ phase, status, retryAfterMs, penaltyMs }: ThrottleEvent): string {
  if (phase === 'retryStarted') return withStatus(t('eventRetry'), status);
  return line(
    withStatus(t('eventDetected'), status),
    retryAfterMs !== undefined && t('eventAsked', formatDuration(retryAfterMs)),
    penaltyMs > (retryAfterMs ?? 0) && t('eventPenalty', formatDuration(penaltyMs)),
  );
}
