// Which of a page's links the picker shows, and in what order.
import { signal } from '@preact/signals';
import { expressionIn, wordFilter } from '../../../core/lists/filter';
import { isPicture } from '../../../core/lists/found';
import { urlName } from '../../../core/names/stated';
import type { Pickable } from './scan';

/** The engine for regular expressions is as large as the rest of the popup, so it comes when one is typed. */
export const searchFilter = signal(wordFilter);

export function prepareSearch(typed: string): void {
  if (expressionIn(typed))
    void import('../../../core/lists/text-filter').then((loaded) => (searchFilter.value = loaded.textFilter));
}

export const FACETS = ['kind', 'extension', 'host'] as const;
export type Facet = (typeof FACETS)[number];
export const ORDERS = ['page', 'name', 'type', 'size'] as const;
export const LEAST_SIDES = [200, 500, 1000, 2000];

export interface Filters extends Partial<Record<Facet, string>> {
  search: string;
  /** In pixels, of a picture's longer side. */
  leastSide?: number;
}

/** All that the user has done in the picker. Their own ticks and unticks outrank the guess. */
export interface Picks extends Partial<Arrangement> {
  filters: Filters;
  /** The links' marks, with spaces between them: 100,000 addresses would not fit the browser's memory for drafts. */
  ticked: string;
  unticked: string;
}

export interface Arrangement {
  order: (typeof ORDERS)[number];
  /** A grid shows only pictures. */
  isGrid: boolean;
}

/** A link, or a heading with the links under it. */
export type Row = Pickable | { heading: string; items: Pickable[] };

export const nameOf = ({ link }: Pickable): string => link.text ?? (urlName(link.url) || link.url);

/** A picture's link counts as a picture. */
export const valueOf = (one: Pickable, facet: Facet): string =>
  facet === 'kind' && isPicture(one) ? 'image' : one[facet];

/** An original behind a thumbnail may be of any size. */
const isLargeEnough = (one: Pickable, leastSide = 0): boolean =>
  leastSide === 0 ||
  !one.size ||
  (one.size.isLeast && !one.isMinor) ||
  Math.max(one.size.width, one.size.height) >= leastSide;

/** `except` leaves one filter out, to count what each of its values would give. */
export function applyFilters(candidates: Pickable[], filters: Filters, except?: Facet): Pickable[] {
  const matches = searchFilter.value(filters.search);
  const active = FACETS.filter((facet) => facet !== except && filters[facet]);
  return candidates.filter(
    (one) =>
      active.every((facet) => valueOf(one, facet) === filters[facet]) &&
      isLargeEnough(one, filters.leastSide) &&
      (!filters.search || matches(`${one.link.text ?? ''}\n${one.key}`)),
  );
}

const collator = new Intl.Collator(undefined, { numeric: true });
const areaOf = ({ size }: Pickable): number => (size ? size.width * size.height : 0);

export function arrange(shown: Pickable[], { order, isGrid }: Arrangement): Row[] {
  if (order === 'size') return shown.toSorted((a, b) => areaOf(b) - areaOf(a));
  if (order !== 'page') {
    const keyed = shown.map((one) => ({
      one,
      key: order === 'type' ? `${one.extension || '\uffff'} ${nameOf(one)}` : nameOf(one),
    }));
    return keyed.sort((a, b) => collator.compare(a.key, b.key)).map(({ one }) => one);
  }
  const groups = Map.groupBy(shown, ({ heading = '', inMenu, isMinor }) => (inMenu || isMinor ? undefined : heading));
  const headed = [...groups].filter(([heading]) => heading);
  // A heading for each link, as in a list of articles, would only double the rows.
  if (isGrid || headed.length < 2 || 2 * headed.length > shown.length) return shown;
  const rest = [...(groups.get('') ?? []), ...(groups.get(undefined) ?? [])];
  const sections = [...headed, ...(rest.length > 0 ? [['', rest] as const] : [])];
  return sections.flatMap(([heading = '', items]) => [{ heading, items }, ...items]);
}
