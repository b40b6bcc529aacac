import type { BatchRow } from '../core/view/overview';
import { counted, line, t } from './catalog';
import { formatBytes, formatRoughly } from './units';

export const batchName = ({ folder }: { folder: string }): string => folder || t('downloadsFolder');

/** "280 files · 20 pages · 3 failed · 1.2 GB" */
export function describeTally({
  tally: { saved = 0, savedPage = 0, unchanged = 0, savedBefore = 0 },
  progress,
  bytes,
}: Pick<BatchRow, 'tally' | 'progress' | 'bytes'>): string {
  return line(
    (saved > 0 || progress.done === 0) && counted('files', saved),
    savedPage > 0 && counted('pages', savedPage),
    unchanged > 0 && t('unchangedCount', unchanged),
    savedBefore > 0 && t('savedBeforeCount', savedBefore),
    progress.failed > 0 && t('failedCount', progress.failed),
    progress.cancelled > 0 && t('cancelledCount', progress.cancelled),
    bytes > 0 && formatBytes(bytes),
  );
}

export function describeOutlook({ progress, paused, hold, forecast }: BatchRow, now: number): string {
  if (progress.left === 0) return t('finished');
  if (!forecast) return line(paused && t('state_paused'), hold && t('state_needsYou'), t('leftCount', progress.left));
  const left = formatRoughly(forecast.endsAt - now);
  return forecast.host ? t('timeLeftHost', left, forecast.host) : t('timeLeft', left);
}
