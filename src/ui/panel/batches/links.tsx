import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isFailure, outcomeOf, WANTING, type Outcome } from '../../../core/link/status';
import { decodeName, urlName } from '../../../core/names/stated';
import { countOf, type BatchRow } from '../../../core/view/batch-rows';
import type { LinkFilter, LinkRow } from '../../../core/view/link-rows';
import { ask } from '../../../platform/messages/ask';
import { batchName } from '../../../words/batches';
import { t, type Key } from '../../../words/catalog';
import { describeLink } from '../../../words/links';
import { Icon, type IconName } from '../../shared/icon';
import { VirtualList } from '../../shared/virtual-list';
import { SearchBox } from '../../shared/search-box';
import { now } from '../state';
import { useAnswer } from '../../shared/use-answer';
import { LinkDetails } from './link-details';

const ROWS_IN_VIEW = 7;
/** Rows are asked for in steps of this many, with a step to spare on each side. */
const STEP = 20;
const OUTCOMES: Outcome[] = ['left', 'done', 'failed', 'cancelled'];

interface Props {
  batch: BatchRow;
  filter: LinkFilter | undefined;
  onFilter: (filter: LinkFilter | undefined) => void;
}

/** A batch's links in the list's order. Only a window of them is ever in the page. */
export function Links({ batch, filter, onFilter }: Props): JSX.Element {
  const [search, setSearch] = useState('');
  const [first, setFirst] = useState(0);
  /** By position in the list, as rows move up under a filter while links end. */
  const [selected, setSelected] = useState<{ position: number; index: number }>();
  const narrowing = JSON.stringify([filter, search]);
  useEffect(() => setSelected(undefined), [narrowing]);

  const from = Math.max(0, first - (first % STEP) - STEP);
  const count = 3 * STEP + ROWS_IN_VIEW;
  // `batch` is a new object with every change in the worker.
  const view = useAnswer(
    async () => ({ from, narrowing, ...(await ask('rows', { batch: batch.id, from, count, filter, search })) }),
    [batch, from, narrowing],
  );

  const rowAt = (index: number): LinkRow | undefined => view?.rows[index - view.from];
  const chosen = view?.rows.find(({ position }) => position === selected?.position);
  const active = view && chosen ? view.from + view.rows.indexOf(chosen) : selected?.index;
  function select(index: number): void {
    // The keyboard can jump to a row that has not been read yet.
    setSelected({ index, position: rowAt(index)?.position ?? NaN });
  }
  useEffect(() => {
    if (selected && Number.isNaN(selected.position) && rowAt(selected.index)) select(selected.index);
  }, [view]);
  const usual: LinkFilter[] = [...OUTCOMES.map((outcome) => ({ outcome })), { status: 'leftOut' }, { isStep: true }];
  const isShown = (one: LinkFilter | undefined): boolean => JSON.stringify(one) === JSON.stringify(filter);
  const chips = [
    undefined,
    ...usual.filter((one) => countOf(batch, one) > 0),
    ...(usual.some(isShown) ? [] : [filter].filter(Boolean)),
  ];

  return (
    <>
      {(batch.size > 1 || batch.steps > 0) && (
        <div class="chips" role="group" aria-label={t('filterLabel')}>
          {chips.map((one) => (
            <button key={JSON.stringify(one)} type="button" aria-pressed={isShown(one)} onClick={() => onFilter(one)}>
              {labelOf(one)}
            </button>
          ))}
          {batch.size > ROWS_IN_VIEW && <SearchBox label={t('searchLinks')} value={search} onInput={setSearch} />}
        </div>
      )}
      {view?.total === 0 && <p class="note">{t('noRows')}</p>}
      {view && view.total > 0 && (
        <VirtualList
          key={view.narrowing}
          label={t('linksOf', batchName(batch))}
          count={view.total}
          rowPx={42}
          rows={ROWS_IN_VIEW}
          active={active}
          isSelected={(index) => chosen !== undefined && rowAt(index) === chosen}
          renderRow={(index) => <Row row={rowAt(index)} isOfSite={batch.isSite} />}
          onMove={select}
          onChoose={(index) => (chosen && rowAt(index) === chosen ? setSelected(undefined) : select(index))}
          onWindow={setFirst}
        />
      )}
      {chosen && <LinkDetails row={chosen} isInDownloads={!batch.isInChosenFolder} />}
    </>
  );
}

function labelOf(filter: LinkFilter | undefined): string {
  if (!filter || 'outcome' in filter) return t(`filter_${filter?.outcome ?? 'all'}`);
  if ('reason' in filter) return t(`reason_${filter.reason}`);
  if ('status' in filter)
    return t(isFailure(filter.status) ? `failure_${filter.status}` : (`link_${filter.status}` as Key));
  return t('flagged' in filter ? 'link_flagged' : 'isNew' in filter ? 'filter_added' : 'filter_steps');
}

const isWanting = ({ flagged, status }: Pick<LinkRow, 'flagged' | 'status'>): boolean =>
  flagged || WANTING.includes(status);

function iconOf({ status, stage, flagged, unwritten }: LinkRow): IconName {
  if (isWanting({ flagged, status })) return 'alert';
  if (unwritten) return 'clock';
  if (status === 'leftOut') return 'cancel';
  const byOutcome = { done: 'done', failed: 'alert', cancelled: 'cancel', left: 'dot' } as const;
  const byStage = {
    waiting: 'clock',
    running: 'down',
    doubted: 'clock',
    gathering: 'down',
    parked: 'clock',
    fetched: 'down',
    paused: 'pause',
    held: 'alert',
  } as const;
  return stage ? byStage[stage] : byOutcome[outcomeOf(status)];
}

/** A site has many a page called index.html. */
function nameOf({ url, file, reason }: LinkRow, isOfSite: boolean): string {
  const { pathname, search, hash } = new URL(url);
  const whole = url.replace(/^https?:\/\//, '');
  if (isOfSite) return decodeName(reason ? whole : pathname + search + hash);
  return file?.path.split('/').at(-1) ?? (urlName(url) ? urlName(url) + search : whole);
}

function Row({ row, isOfSite }: { row: LinkRow | undefined; isOfSite: boolean }): JSX.Element {
  if (!row) return <span class="note">{t('reading')}</span>;
  return (
    <>
      <span class={`link ${isWanting(row) ? 'deferred' : row.reason ? 'cancelled' : outcomeOf(row.status)}`}>
        <Icon name={iconOf(row)} />
      </span>
      <div class="grow">
        <p class="clip">{nameOf(row, isOfSite)}</p>
        <p class="note clip">{describeLink(row, now.value)}</p>
      </div>
    </>
  );
}
