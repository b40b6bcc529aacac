import type { Failure } from '../core/http/failure';
import type { PartsReport } from '../core/link/parts-report';
import type { Attempt } from '../core/link/state';
import { isFailure } from '../core/link/status';
import type { LinkRow } from '../core/view/link-rows';
import { counted, line, t } from './catalog';
import { formatBytes, formatCountdown, formatDuration, formatMoment } from './units';

export function describeFailure({ cause, status, code, until }: Failure, now: number): string {
  const text = t(`failure_${cause}`);
  if (until !== undefined) return t('failureUntil', text, formatMoment(until, now));
  const detail = status ?? code;
  return detail === undefined ? text : t('withStatus', text, String(detail));
}

export function describeAttempt({ at, host, status, failure, waitMs }: Attempt, now: number): string {
  const answer = failure ? describeFailure(failure, now) : t('attemptAnswered', String(status));
  return line(formatMoment(at, now), host, answer, Boolean(waitMs) && t('attemptWaited', formatDuration(waitMs ?? 0)));
}

export function describeLink(row: LinkRow, now: number): string {
  return line(
    row.isRepeat && t('link_repeat'),
    describeState(row, now),
    row.reason && row.reason !== 'unstated' && t(`reason_${row.reason}`),
    row.parts && describeParts(row.parts),
    row.file?.archivedOn && t('link_archived', row.file.archivedOn),
    row.flagged && t('link_flagged'),
    row.file && formatBytes(row.file.size),
    row.disallowed && row.status !== 'disallowed' && t('link_disallowed'),
  );
}

const describeParts = ({ total, missing }: PartsReport): string | false =>
  missing > 0 ? t('partsMissing', missing, total) : total > 0 && counted('parts', total);

export function describeLacks({ missing, lacks }: PartsReport): string {
  const lines = lacks.map(({ url, why }) =>
    line(
      url,
      t(
        why === 'action'
          ? 'reason_action'
          : why === 'tooMany' || why === 'tooNested'
            ? `lack_${why}`
            : `failure_${why}`,
      ),
    ),
  );
  return [...lines, ...(missing > lacks.length ? [t('problemsMore', missing - lacks.length)] : [])].join('\n');
}

function describeState(
  { status, stage, failure, file, retryAt = 0, transferred, attempts, unwritten }: LinkRow,
  now: number,
): string {
  if (failure) return describeFailure(failure, now);
  if (unwritten) return t('link_unwritten');
  if (file?.asIs) return t('link_savedAnyway');
  if (status !== 'unstarted' && status !== 'started' && !isFailure(status)) return t(`link_${status}`);
  if (transferred) {
    const { bytes, total, bytesPerSecond } = transferred;
    const amount = total === undefined ? formatBytes(bytes) : t('doneOf', formatBytes(bytes), formatBytes(total));
    return t('link_transferred', amount, formatBytes(Math.round(bytesPerSecond)));
  }
  if (stage !== 'waiting') return t(`link_${stage ?? 'queued'}`);
  const last = attempts.at(-1)?.failure;
  return line(
    retryAt > now ? t('link_retryIn', formatCountdown(retryAt - now)) : t('link_waiting'),
    last && describeFailure(last, now),
  );
}
