import type { JSX } from 'preact';
import type { Hit } from '../../core/library/query';
import { nameOfPath } from '../../core/names/paths';
import { counted, line, t } from '../../words/catalog';
import { titleOf } from '../../words/library';
import { formatBytes, formatDay } from '../../words/units';
import { Action } from '../shared/action';

interface Props {
  hits: Hit[];
  /** By its item. */
  chosen: number | undefined;
  onChoose: (hit: Hit) => void;
  onMore: (() => void) | undefined;
}

/** One stop for Tab, so that the item beside the list is a key away. Arrows move within it. */
function move(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const buttons = [...event.currentTarget.querySelectorAll('button')];
  const at = buttons.findIndex((one) => one === event.target);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: buttons.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  buttons[to]?.focus();
  buttons[to]?.click();
}

export function Hits({ hits, chosen, onChoose, onMore }: Props): JSX.Element {
  const stop = hits.some(({ item }) => item === chosen) ? chosen : hits[0]?.item;
  return (
    <div class="stack">
      <ol class="card hits" aria-label={t('library')} onKeyDown={move}>
        {hits.map((hit) => (
          <li key={hit.item}>
            <button
              type="button"
              tabIndex={hit.item === stop ? 0 : -1}
              aria-current={hit.item === chosen}
              onClick={() => onChoose(hit)}
            >
              <b class="clip">{titleOf(hit)}</b>
              <span class="note clip">
                {line(
                  hit.site,
                  formatDay(hit.fetchedAt),
                  t(`itemKind_${hit.kind}`),
                  formatBytes(hit.size),
                  hit.versions > 1 && counted('versions', hit.versions),
                  hit.archive && t('inArchive', nameOfPath(hit.archive)),
                )}
              </span>
              {hit.excerpt && (
                <span class="excerpt">
                  {hit.excerpt.map((piece, nth) => (nth % 2 ? <mark key={nth}>{piece}</mark> : piece))}
                </span>
              )}
            </button>
          </li>
        ))}
      </ol>
      {onMore && (
        <div class="row">
          <Action verb="moreHits" onClick={onMore} />
        </div>
      )}
    </div>
  );
}
