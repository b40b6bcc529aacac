import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { KINDS } from '../../core/library/entry';
import type { LibraryQuery, Shelves } from '../../core/library/query';
import { dayOf } from '../../core/output/template';
import { batchName } from '../../words/batches';
import { t, type Key } from '../../words/catalog';
import { Toggle } from '../compose/toggle';
import { SearchBox } from '../shared/search-box';

export type Narrowing = Omit<LibraryQuery, 'count'>;

interface Props {
  narrowing: Narrowing;
  shelves: Shelves | undefined;
  onChange: (changes: Narrowing) => void;
}

/** The start of a day that was typed, in the user's own zone, or of one after it. */
function startOf(day: string, later = 0): number | undefined {
  const date = new Date(`${day}T00:00`);
  return date.setDate(date.getDate() + later) || undefined;
}

export function Filters({ narrowing, shelves, onChange }: Props): JSX.Element {
  const { search = '', folder, site, kind, from, to, isChange = false } = narrowing;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.querySelector('input')?.focus(), []);
  const choice = <Value extends string>(
    all: Key,
    value: Value | undefined,
    values: Value[],
    nameOf: (one: Value) => string,
    set: (one: Value | undefined) => void,
  ): JSX.Element => {
    const offered = value === undefined || values.includes(value) ? values : [value, ...values];
    return (
      <select
        aria-label={t(all)}
        value={value === undefined ? -1 : offered.indexOf(value)}
        onChange={({ currentTarget }) => set(offered[Number(currentTarget.value)])}
      >
        <option value={-1}>{t(all)}</option>
        {offered.map((one, nth) => (
          <option key={one} value={nth}>
            {nameOf(one)}
          </option>
        ))}
      </select>
    );
  };
  const day = (label: Key, at: number | undefined, set: (typed: string) => void): JSX.Element => (
    <label class="row">
      {t(label)}
      <input
        type="date"
        value={at === undefined ? '' : dayOf(at)}
        onChange={({ currentTarget }) => set(currentTarget.value)}
      />
    </label>
  );
  return (
    <div ref={box} class="stack" role="search">
      <div class="row searching">
        <SearchBox label={t('searchLibrary')} value={search} onInput={(text) => onChange({ search: text })} />
      </div>
      <div class="row wrap narrowing">
        {choice(
          'allSources',
          folder,
          shelves?.folders.toSorted() ?? [],
          (one) => batchName({ folder: one }),
          (one) => onChange({ folder: one }),
        )}
        {choice('allSites', site, shelves?.sites.toSorted() ?? [], String, (one) => onChange({ site: one }))}
        {choice(
          'allKinds',
          kind,
          KINDS.filter((one) => shelves?.kinds.includes(one)),
          (one) => t(`itemKind_${one}`),
          (one) => onChange({ kind: one }),
        )}
        {day('savedFrom', from, (typed) => onChange({ from: startOf(typed) }))}
        {day('savedTo', to && to - 1, (typed) => onChange({ to: startOf(typed, 1) }))}
        <Toggle label={t('onlyChanges')} checked={isChange} onChange={(on) => onChange({ isChange: on })} />
      </div>
    </div>
  );
}
