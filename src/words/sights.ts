import type { Sight } from '../core/take/look';
import { counted, line, t } from './catalog';
import { describeFailure } from './links';
import { formatBytes } from './units';

/** "Zenodo record · 14 files · 2.1 GB" */
export function describeSight({ kind, service, count, bytes, hasMore, failure }: Sight): string {
  if (failure) return describeFailure(failure, Date.now());
  if (!kind) return t('sight_file');
  const things = counted(
    kind === 'gallery' || kind === 'book' ? 'pictures' : kind === 'sitemap' || kind === 'folder' ? 'links' : 'files',
    count,
  );
  return line(
    service ? t('sight_service', service) : t(`sight_${kind}`),
    hasMore ? count > 0 && t('sightHere', things) : things,
    bytes > 0 && formatBytes(bytes),
    hasMore && t('sightMore'),
  );
}
