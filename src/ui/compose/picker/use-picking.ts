import { useEffect, useMemo } from 'preact/hooks';
import { isPicture, likelyWanted, withoutThumbnails } from '../../../core/lists/found';
import { editPlace, place } from '../place';
import {
  applyFilters,
  arrange,
  prepareSearch,
  searchFilter,
  type Arrangement,
  type Filters,
  type Picks,
  type Row,
} from './picker-rows';
import type { Harvest, Pickable } from './scan';

const NONE: Pickable[] = [];
const UNTOUCHED: Picks = { filters: { search: '' }, ticked: '', unticked: '' };
/** Fewer pictures than this are no gallery. */
const GALLERY = 3;

export interface Picking {
  /** One for each thing, and of those, the ones that the present view is for and the ones that its filters let through. */
  things: Pickable[];
  ofView: Pickable[];
  shown: Pickable[];
  rows: Row[];
  picked: Pickable[];
  hasPictures: boolean;
  filters: Filters;
  arrangement: Arrangement;
  change: (changes: Partial<Picks>) => void;
  isTicked: (one: Pickable) => boolean;
  /** Actions and local addresses are ticked only one by one. */
  tick: (some: Pickable[], on: boolean, alone?: boolean) => void;
}

/** No filter takes back the user's own tick, and no search or view any tick. */
export function usePicking(found: Harvest | undefined): Picking {
  const choices = place.value.picking ?? UNTOUCHED;
  const candidates = found?.candidates ?? NONE;
  const likely = useMemo(() => new Set(likelyWanted(candidates)), [candidates]);
  const things = useMemo(() => withoutThumbnails(candidates, likely), [candidates, likely]);
  const pictures = useMemo(() => things.filter(isPicture), [things]);
  const isGallery = useMemo(() => likely.size >= GALLERY && [...likely].every(isPicture), [likely]);

  const { filters, order = 'page', isGrid = isGallery } = choices;
  const ticks = useMemo(() => readTicks(choices), [choices.ticked, choices.unticked]);
  const ofView = isGrid ? pictures : things;
  const shown = useMemo(() => applyFilters(ofView, filters), [ofView, filters, searchFilter.value]);
  useEffect(() => prepareSearch(filters.search), [filters.search]);
  const rows = useMemo(() => arrange(shown, { order, isGrid }), [shown, order, isGrid]);
  const picked = useMemo(() => {
    const ofTheKind = new Set(applyFilters(things, { ...filters, search: '' }));
    return things.filter((one) => ticks.get(one.mark) ?? (likely.has(one) && ofTheKind.has(one)));
  }, [things, filters, ticks, likely]);

  const change = (changes: Partial<Picks>): void =>
    editPlace({ source: { is: 'links' }, picking: { ...choices, ...changes } });
  return {
    things,
    ofView,
    shown,
    rows,
    picked,
    filters,
    change,
    hasPictures: pictures.length > 0,
    arrangement: { order, isGrid },
    isTicked: (one) => ticks.get(one.mark) ?? likely.has(one),
    tick(some, on, alone = false) {
      const changed = some.filter(({ caution }) => alone || !on || !caution);
      change(writeTicks(new Map([...ticks, ...changed.map(({ mark }) => [mark, on] as const)])));
    },
  };
}

type Ticks = Pick<Picks, 'ticked' | 'unticked'>;

function readTicks({ ticked, unticked }: Ticks): Map<string, boolean> {
  const entries = (marks: string, on: boolean): [string, boolean][] => marks.split(' ').map((mark) => [mark, on]);
  return new Map([...entries(ticked, true), ...entries(unticked, false)]);
}

function writeTicks(ticks: Map<string, boolean>): Ticks {
  const marks = (on: boolean): string => [...ticks.keys()].filter((mark) => ticks.get(mark) === on).join(' ');
  return { ticked: marks(true), unticked: marks(false) };
}
