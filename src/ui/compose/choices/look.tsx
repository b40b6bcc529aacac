import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Link } from '../../../core/link/link';
import type { Sight } from '../../../core/take/look';
import { ask, errorText } from '../../../platform/messages/ask';
import { t } from '../../../words/catalog';
import { describeSight } from '../../../words/sights';
import { formatBytes } from '../../../words/units';
import { Icon } from '../../shared/icon';
import { VirtualList } from '../../shared/virtual-list';
import { draft, draftFor, editDraft } from '../draft';

const ROWS_IN_VIEW = 4;

/** Says what is at one address, once the user asks, and lets them untick some of it. */
export function Look({ link, container }: { link: Link; container: string | undefined }): JSX.Element {
  const [said, setSaid] = useState<string>();
  const [active, setActive] = useState<number>();
  const { looked } = draftFor(link.url);
  const { items = [] } = looked?.sight ?? {};
  const { unticked = [] } = looked ?? {};

  async function look(): Promise<void> {
    setSaid(t('looking'));
    const sight = await ask('look', { link, container }).catch(errorText);
    const isSeen = typeof sight !== 'string' && !sight.failure;
    setSaid(isSeen ? undefined : typeof sight === 'string' ? sight : describeSight(sight));
    const { levels: _, ...otherOptions } = draft.value.typed;
    if (isSeen) editDraft({ looked: { url: link.url, sight, unticked: [] }, take: undefined, typed: otherOptions });
  }
  function toggle(index: number): void {
    const url = items[index]?.url ?? '';
    setActive(index);
    const next = unticked.includes(url) ? unticked.filter((one) => one !== url) : [...unticked, url];
    if (looked) editDraft({ looked: { ...looked, unticked: next } });
  }
  const seen = said ?? (looked && describeSight(looked.sight));

  return (
    <>
      <div class="row">
        <p class={seen ? 'grow' : 'grow note'} role="status">
          {seen ?? t('lookHint')}
        </p>
        <button type="button" disabled={seen === t('looking')} onClick={() => void look()}>
          {t('look')}
        </button>
      </div>
      {items.length > 0 && (
        <VirtualList
          multiple
          label={t('lookItems')}
          count={items.length}
          rowPx={28}
          rows={ROWS_IN_VIEW}
          active={active}
          isSelected={(index) => !unticked.includes(items[index]?.url ?? '')}
          renderRow={(index) => <Row item={items[index]} />}
          onMove={setActive}
          onChoose={toggle}
        />
      )}
    </>
  );
}

function Row({ item }: { item: Sight['items'][number] | undefined }): JSX.Element {
  return (
    <>
      <span class="tick">
        <Icon name="done" />
      </span>
      <p class="grow clip" title={item?.url}>
        {item?.name}
      </p>
      {item?.size !== undefined && <span class="note">{formatBytes(item.size)}</span>}
    </>
  );
}
