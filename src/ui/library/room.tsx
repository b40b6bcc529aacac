import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Shelves } from '../../core/library/query';
import { ask } from '../../platform/messages/ask';
import { counted, line, t } from '../../words/catalog';
import { formatBytes } from '../../words/units';
import { Toggle } from '../compose/toggle';
import { useAnswer } from '../shared/use-answer';
import { Forget } from './forget';

/** How much the library holds, and the user's say in that. */
export function Room({
  shelves: { items, bytes },
  onForgotten,
}: {
  shelves: Shelves;
  onForgotten: () => void;
}): JSX.Element {
  const [wanted, setWanted] = useState<boolean>();
  const settings = useAnswer(() => ask('settings', wanted === undefined ? {} : { keepText: wanted }), [wanted]);
  return (
    <>
      {items > 0 && <span class="note">{line(counted('items', items), t('libraryRoom', formatBytes(bytes)))}</span>}
      <Toggle label={t('setting_keepText')} checked={wanted ?? settings?.keepText ?? true} onChange={setWanted} />
      {items > 0 && (
        <Forget
          choices={[
            ['forgetText', { all: 'text' }],
            ['forgetAll', { all: 'entries' }],
          ]}
          question="forgetAllQuestion"
          onForgotten={onForgotten}
        />
      )}
    </>
  );
}
