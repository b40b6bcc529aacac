import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Place } from '../../../core/output/template';
import { ask } from '../../../platform/messages/ask';
import type { PackedList, ReplyOf } from '../../../protocol';
import { counted, t } from '../../../words/catalog';
import { formatMoment } from '../../../words/units';
import { Notice } from '../../shared/notice';
import { draft, editDraft } from '../draft';

const SETTLE_MS = 150;

/** Mosey cannot see the disk, so it says what it saved here before and lets the user decide. */
export function SavedBefore({ list: { chunks, ends }, place }: { list: PackedList; place: Place }): JSX.Element | null {
  const [known, setKnown] = useState<ReplyOf<'savedBefore'>>();
  useEffect(() => {
    let wanted = true;
    const look = (): void =>
      void ask('savedBefore', { list: { chunks, ends }, place }).then(
        (answer) => wanted && setKnown(answer),
        console.warn,
      );
    const timer = setTimeout(look, SETTLE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [chunks, ends, place.folder, place.subfolder]);

  if (!known?.count) return null;
  return (
    <Notice
      text={t('savedBeforeWhen', counted('savedBeforeLinks', known.count), formatMoment(known.lastAt, Date.now()))}
    >
      <div class="chips" role="group" aria-label={t('link_savedBefore')}>
        {([undefined, 'skip', 'again'] as const).map((one) => (
          <button
            key={one}
            type="button"
            aria-pressed={one === draft.value.savedBefore}
            onClick={() => editDraft({ savedBefore: one })}
          >
            {t(`earlier_${one ?? 'check'}`)}
          </button>
        ))}
      </div>
    </Notice>
  );
}
