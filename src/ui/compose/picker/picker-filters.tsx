import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { formatNumber, t } from '../../../words/catalog';
import {
  applyFilters,
  FACETS,
  LEAST_SIDES,
  ORDERS,
  searchFilter,
  valueOf,
  type Arrangement,
  type Facet,
  type Filters,
} from './picker-rows';
import type { Pickable } from './scan';

const EXTENSION_CHIPS = 5;

type Counts = [value: string, count: number][];

interface Props {
  candidates: Pickable[];
  filters: Filters;
  arrangement: Arrangement;
  onChange: (filters: Filters) => void;
  onOrder: (order: Arrangement['order']) => void;
}

export function PickerFilters({ candidates, filters, arrangement, onChange, onOrder }: Props): JSX.Element {
  function countsOf(facet: Facet): Counts {
    const counts = new Map(filters[facet] ? [[filters[facet], 0]] : []);
    for (const one of applyFilters(candidates, filters, facet)) {
      const value = valueOf(one, facet);
      if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    return [...counts].sort((a, b) => b[1] - a[1]);
  }
  const [kinds = [], extensions = [], hosts = []] = useMemo(
    () => FACETS.map(countsOf),
    [candidates, filters, searchFilter.value],
  );
  const select = (facet: Facet, counts: Counts, label = (value: string): string => value): JSX.Element | false =>
    (counts.length > 1 || Boolean(filters[facet])) && (
      <select
        aria-label={t(`facet_${facet}`)}
        value={filters[facet] ?? ''}
        onChange={({ currentTarget }) => onChange({ ...filters, [facet]: currentTarget.value })}
      >
        <option value="">{t(`facet_${facet}`)}</option>
        {counts.map(([value, count]) => (
          <option key={value} value={value}>
            {t('withStatus', label(value), count)}
          </option>
        ))}
      </select>
    );

  return (
    <div class="chips filters">
      <input
        type="search"
        class="grow"
        aria-label={t('searchLinks')}
        placeholder={t('searchHint')}
        value={filters.search}
        onInput={({ currentTarget }) => onChange({ ...filters, search: currentTarget.value })}
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      {!arrangement.isGrid && select('kind', kinds, (kind) => t(`kind_${kind as Pickable['kind']}`))}
      {arrangement.isGrid && (
        <select
          aria-label={t('anySize')}
          value={filters.leastSide ?? 0}
          onChange={({ currentTarget }) => onChange({ ...filters, leastSide: Number(currentTarget.value) })}
        >
          {[0, ...LEAST_SIDES].map((side) => (
            <option key={side} value={side}>
              {side === 0 ? t('anySize') : t('leastSide', side)}
            </option>
          ))}
        </select>
      )}
      {select('host', hosts)}
      <select
        aria-label={t('order')}
        value={arrangement.order}
        onChange={({ currentTarget }) => onOrder(ORDERS.find((one) => one === currentTarget.value) ?? 'page')}
      >
        {ORDERS.filter((one) => one !== 'size' || arrangement.isGrid).map((one) => (
          <option key={one} value={one}>
            {t(`order_${one}`)}
          </option>
        ))}
      </select>
      {(extensions.length > 1 || filters.extension) && (
        <div class="chips extensions" role="group" aria-label={t('facet_extension')}>
          {extensions.slice(0, EXTENSION_CHIPS).map(([extension, count]) => (
            <button
              key={extension}
              type="button"
              aria-pressed={extension === filters.extension}
              onClick={() => onChange({ ...filters, extension: extension === filters.extension ? '' : extension })}
            >
              {extension} <span class="note">{formatNumber(count)}</span>
            </button>
          ))}
          {extensions.length > EXTENSION_CHIPS && select('extension', extensions)}
        </div>
      )}
    </div>
  );
}
