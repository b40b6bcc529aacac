import type { CheckTrouble, News, Run } from '../core/source/source';
import { foundNothing, isStoppedByNofollow, type BatchRow } from '../core/view/batch-rows';
import { counted, line, t } from './catalog';
import { describeSilence } from './hosts';
import { formatBytes, formatRoughly } from './units';

export const NEWS = ['added', 'changed', 'gone', 'refreshed'] as const;

export const batchName = ({ folder }: { folder: string }): string => folder || t('downloadsFolder');

/** "280 files · 20 pages · 3 failed · 1.2 GB" */
export function describeTally({ tally, progress, bytes, unwritten, parked, isSite }: BatchRow): string {
  const {
    saved = 0,
    savedPage = 0,
    savedListing = 0,
    listing = 0,
    unchanged = 0,
    savedBefore = 0,
    leftOut = 0,
    unlisted = 0,
    noPdf = 0,
    partial = 0,
    shell = 0,
    duplicate = 0,
    read = 0,
    changed = 0,
    refreshed = 0,
    savedList = 0,
    savedNoPdf = 0,
    unread = 0,
  } = tally;
  const pages = savedPage + savedListing + partial + shell + savedNoPdf + unread;
  return line(
    (saved + savedList > 0 || progress.done === read) && counted('files', saved + savedList),
    pages > 0 && counted('pages', pages),
    changed + refreshed > 0 && t('updatedCount', changed + refreshed),
    parked > 0 && counted('parked', parked),
    duplicate > 0 && counted('repeats', duplicate),
    listing > 0 && counted('folders', listing),
    read > 0 && !isSite && t('readCount', read),
    unchanged > 0 && t('unchangedCount', unchanged),
    savedBefore > 0 && t('savedBeforeCount', savedBefore),
    leftOut > 0 && t('leftOutCount', leftOut),
    unlisted > 0 && counted('unlisted', unlisted),
    noPdf + savedNoPdf > 0 && t('noPdfCount', noPdf + savedNoPdf),
    progress.failed > noPdf && t('failedCount', progress.failed - noPdf),
    progress.cancelled > 0 && t('cancelledCount', progress.cancelled),
    bytes > 0 && formatBytes(bytes),
    unwritten > 0 && t('unwrittenCount', unwritten),
  );
}

function verdictOn(batch: BatchRow): string {
  const { progress, tally, wasCancelled, take } = batch;
  const missing = progress.failed + progress.cancelled;
  const wanting = (tally.partial ?? 0) + (tally.shell ?? 0) + (tally.unread ?? 0);
  if (batch.checkTrouble) return describeTrouble(batch.checkTrouble);
  if (missing > 0) return wasCancelled ? t('link_cancelled') : t('endedWithout', counted('links', missing));
  if (isStoppedByNofollow(batch)) return t('endedAtNofollow');
  if (foundNothing(batch)) return t(`foundNothing_${take}`);
  if (tally.savedNoPdf) return counted('endedWithoutPdf', tally.savedNoPdf);
  return tally.beyond ? t('endedAtBound') : wanting > 0 ? counted('endedWanting', wanting) : t('finished');
}

/** "Finished · 280 files · 1.2 GB" */
export function describeEnding(batch: BatchRow): string {
  const { progress, wasCancelled, tally } = batch;
  // The verdict has counted what is missing, and the failures are listed below it.
  const rest = { ...progress, failed: tally.noPdf ?? 0, cancelled: 0 };
  return line(verdictOn(batch), describeTally(wasCancelled ? batch : { ...batch, progress: rest }));
}

export function describeOutlook(batch: BatchRow, now: number): string {
  const { progress, state, forecast, isArchive } = batch;
  if (state === 'ended') return verdictOn(batch);
  if (state === 'writing') return t(isArchive ? 'writingArchive' : 'writingReceipts');
  if (!forecast)
    return line(
      state === 'paused' && t('state_paused'),
      state === 'held' && t('state_needsYou'),
      progress.left > 0 && t('leftCount', progress.left),
    );
  const silence = describeSilence(forecast.silentSince, now);
  if (silence) return line(t('leftCount', progress.left), forecast.host, silence);
  if (batch.isGrowing) return line(t('leftCount', progress.left), t('stillFinding'));
  const left = formatRoughly(forecast.endsAt - now);
  return forecast.host ? t('timeLeftHost', left, forecast.host) : t('timeLeft', left);
}

export const describeKind = (kind: keyof News, news: News): string =>
  kind === 'refreshed' ? counted('news_refreshed', news[kind]) : t(`news_${kind}`, news[kind]);

export const describeTrouble = (trouble: CheckTrouble): string =>
  t('couldNotCheck', t(trouble === 'cancelled' ? 'link_cancelled' : `failure_${trouble}`));

/** "3 new · 1 changed · 2 gone" */
export function describeRun({ news, trouble, missed = 0 }: Omit<Run, 'at'>): string {
  if (trouble) return describeTrouble(trouble);
  if (!news) return t('firstRun');
  return (
    line(...NEWS.map((kind) => news[kind] > 0 && describeKind(kind, news)), missed > 0 && t('missedCount', missed)) ||
    t('noNews')
  );
}
