import type { About, Answer } from '../http/answer';
import type { Failure } from '../http/failure';
import { urlName } from '../names/stated';
import type { Take } from '../take/visit';

/** More than this are not offered one by one. */
const ITEMS_SHOWN = 2000;
const FITTING: Record<About['kind'], Take | undefined> = {
  record: undefined,
  feed: 'listed',
  sitemap: 'listed',
  bucket: 'listed',
  book: 'listed',
  files: 'listed',
  folder: 'listed',
  gallery: 'pictures',
  page: 'linked',
};

/** What Mosey sees at one address. */
export interface Sight extends Partial<About> {
  take?: Take;
  count: number;
  /** As far as its list states sizes. */
  bytes: number;
  items: { url: string; name: string; size?: number }[];
  failure?: Failure;
}

export function sightOf(answer: Answer): Sight {
  const failure =
    'failure' in answer ? answer.failure : answer.kind === 'challenged' ? { cause: 'challenge' as const } : undefined;
  const { about, finds = [] } = answer.kind === 'passed' ? answer : {};
  const things = [
    ...new Map(
      finds
        .filter(({ list, dryPages, startsAs }) => !list && startsAs !== 'leftOut' && dryPages === undefined)
        .map((link) => [link.url, link]),
    ).values(),
  ];
  const isPlainPage = about?.kind === 'page' && things.length === 0;
  return {
    ...about,
    failure,
    take: about && !isPlainPage ? FITTING[about.kind] : undefined,
    count: things.length,
    bytes: things.reduce((sum, { size = 0 }) => sum + size, 0),
    items: things.slice(0, ITEMS_SHOWN).map(({ url, name = '', text, size }) => ({
      url,
      size,
      name: name.replace(/^[^/]*\//, '') || text || urlName(url) || url,
    })),
  };
}
