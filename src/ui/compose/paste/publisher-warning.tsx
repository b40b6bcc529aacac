import type { JSX } from 'preact';
import { SECOND } from '../../../core/base/time';
import type { ListSummary } from '../../../core/lists/list';
import { t } from '../../../words/catalog';
import { formatDuration } from '../../../words/units';
import { Notice } from '../../shared/notice';
import { settings, updateSettings } from '../../shared/settings';

const LARGE_BATCH = 25;
/** About the pace of a person who opens each paper. */
const SLOW_GAP_MS = 20 * SECOND;

/** Said until it has been answered once. Slowing the resolver or proxy slows every publisher behind it. */
export function PublisherWarning({ papers }: Pick<ListSummary, 'papers'>): JSX.Element | null {
  const current = settings.value;
  if (!current?.warnOfPublishers || papers.links < LARGE_BATCH) return null;

  function answer(slowly: boolean): void {
    for (const pattern of slowly ? papers.patterns : []) {
      const changes = { minGapMs: SLOW_GAP_MS, atOncePerHost: 1, shared: pattern.startsWith('*') };
      void updateSettings({ pattern, changes });
    }
    void updateSettings({ warnOfPublishers: false });
  }
  return (
    <Notice text={t('publisherWarning')}>
      <button type="button" onClick={() => answer(true)}>
        {t('goSlowly', formatDuration(SLOW_GAP_MS))}
      </button>
      <button type="button" onClick={() => answer(false)}>
        {t('keepPace')}
      </button>
    </Notice>
  );
}
