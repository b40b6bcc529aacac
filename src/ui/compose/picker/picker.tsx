import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Link } from '../../../core/link/link';
import { counted, line, t } from '../../../words/catalog';
import { IconButton } from '../../shared/icon';
import { Notice } from '../../shared/notice';
import { VirtualList } from '../../shared/virtual-list';
import { moveIntoTab } from '../place';
import { Toggle } from '../toggle';
import { PickerFilters } from './picker-filters';
import { PickerItem } from './picker-item';
import type { Row } from './picker-rows';
import type { Pickable } from './scan';
import type { Harvesting } from './use-harvest';
import { usePicking } from './use-picking';
import { useRoom } from './use-room';
import { useSaved } from './use-saved';
import { useThumbnails } from './use-thumbnails';

/** From this width on, a link's address stands beside its name. */
const ROOMY_PX = 560;

interface Props {
  page: Harvesting;
  onPick: (links: Link[]) => void;
  /** The user wants the page itself, and not its links. */
  onWhole: () => void;
}

const itemsOf = (row: Row | undefined): Pickable[] => (!row ? [] : 'items' in row ? row.items : [row]);

/** The links of a page, to tick. */
export function Picker({ page: { found, allTabs, setAllTabs, gather }, onPick, onWhole }: Props): JSX.Element {
  const picking = usePicking(found);
  const { things, ofView, shown, rows, picked, filters, arrangement, change, isTicked, tick } = picking;
  const { isGrid } = arrangement;
  const [active, setActive] = useState<number>();
  const [first, setFirst] = useState(0);
  const anchor = useRef(0);
  const { box, widthPx, heightPx, isFull } = useRoom();

  const isRoomy = widthPx >= ROOMY_PX;
  const columns = isGrid ? Math.max(2, Math.round(widthPx / (isFull ? 170 : 125))) : 1;
  const rowPx = isGrid ? Math.round(0.7 * (widthPx / columns)) + 42 : isRoomy ? 27 : 36;
  const inView = rows.slice(first, first + (Math.ceil(heightPx / rowPx) + 1) * columns);
  const pictures = useThumbnails(
    inView.filter((row) => 'key' in row),
    // A request from here would not go the container's way.
    isGrid && !found?.container,
  );
  const saved = useSaved(things);
  const tickedAndSaved = picked.filter((one) => saved.has(one));
  const tickedInView = useMemo(() => shown.filter(isTicked).length, [shown, picked]);
  const firstTicked = useMemo(() => rows.findIndex((row) => 'key' in row && isTicked(row)), [rows]);
  useLayoutEffect(
    () => onPick(picked.map(({ link, caution }) => (caution === 'local' ? { ...link, approved: true } : link))),
    [picked],
  );

  function isOn(row: Row | undefined): boolean {
    const items = itemsOf(row);
    return items.some(isTicked) && items.every((one) => isTicked(one) || one.caution);
  }
  function choose(index: number, shift: boolean): void {
    setActive(index);
    const span = rows.slice(Math.min(anchor.current, index), Math.max(anchor.current, index) + 1);
    if (shift)
      return tick(
        span.filter((row) => 'key' in row),
        isOn(rows[anchor.current]),
      );
    anchor.current = index;
    tick(itemsOf(rows[index]), !isOn(rows[index]), 'key' in (rows[index] ?? {}));
  }
  function renderRow(index: number): JSX.Element | undefined {
    const row = rows[index];
    return (
      row && (
        <PickerItem
          row={row}
          picture={'key' in row ? pictures.get(row.key) : undefined}
          isTile={isGrid}
          savedAt={'key' in row ? saved.get(row) : undefined}
        />
      )
    );
  }
  const view = (grid: boolean): JSX.Element => (
    <IconButton
      icon={grid ? 'grid' : 'list'}
      label={t(grid ? 'viewGrid' : 'viewList')}
      pressed={grid === isGrid}
      onClick={() => change({ isGrid: grid, order: 'page', filters: { search: filters.search } })}
    />
  );

  return (
    <div ref={box} class={`stack picker ${isRoomy ? 'roomy' : ''}`}>
      {found && found.closedTabs > 0 && (
        <Notice text={allTabs ? counted('closedTabs', found.closedTabs) : t('closedPage')} />
      )}
      {found && found.containerTabs > 0 && <Notice text={t('otherContainers')} />}
      {things.length > 0 && (
        <PickerFilters
          candidates={ofView}
          filters={filters}
          arrangement={arrangement}
          onChange={(next) => change({ filters: next })}
          onOrder={(order) => change({ order })}
        />
      )}
      {rows.length > 0 && (
        <VirtualList
          key={isGrid}
          multiple
          label={t('pageLinks')}
          count={rows.length}
          rowPx={rowPx}
          rows={heightPx / rowPx}
          columns={columns}
          opensAt={firstTicked}
          active={active}
          isSelected={(index) => isOn(rows[index])}
          renderRow={renderRow}
          onMove={(index, shift) => (shift ? choose(index, true) : setActive(index))}
          onChoose={choose}
          onWindow={setFirst}
        />
      )}
      <div class="row wrap">
        <p class="note grow count" role="status">
          {found
            ? line(
                t('pickedOf', tickedInView, shown.length),
                picked.length > tickedInView
                  ? t('hiddenTicks', picked.length - tickedInView)
                  : shown.length < ofView.length && t('filteredOut', ofView.length - shown.length),
              )
            : t('reading')}
        </p>
        <button type="button" class="quiet" onClick={() => tick(shown, true)}>
          {t('selectAll')}
        </button>
        <button type="button" class="quiet" onClick={() => tick(things, false)}>
          {t('selectNone')}
        </button>
        {tickedAndSaved.length > 0 && (
          <button type="button" class="quiet" onClick={() => tick(tickedAndSaved, false)}>
            {t('untickSaved', tickedAndSaved.length)}
          </button>
        )}
        {picking.hasPictures && [view(false), view(true)]}
        {things.length > 0 && !isFull && (
          <IconButton icon="tab" label={t('fullView')} onClick={() => moveIntoTab(found?.tabId)} />
        )}
      </div>
      <div class="row wrap spaced">
        <Toggle label={t('allTabs')} checked={allTabs} onChange={setAllTabs} />
        {(things.length > 0 || found?.closedTabs === 0) && (
          <Toggle label={t('keepGathering')} checked={found?.gathering ?? false} onChange={gather} />
        )}
        {found?.closedTabs === 0 && !allTabs && (
          <button type="button" class="quiet last" onClick={onWhole}>
            {t('takeWholePage')}
          </button>
        )}
      </div>
    </div>
  );
}
