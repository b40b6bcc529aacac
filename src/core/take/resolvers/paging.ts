import type { Link } from '../../link/link';
import type { Anchor } from '../../page/outline';
import { hostOf } from '../../url/address';
import { isCalendar, pageKey, withoutVisitor } from '../../url/crawl';
import type { PageVisit } from '../visit';
import { lentBy } from './holder';
import { standingOf } from './standing';

const WORDS = [
  'next( page| \\d+( \\w+)?)?|older( (posts|entries|articles))?|previous (posts|entries)|(load |show )?more( results)?',
  'weiter|vor|nächste( seite)?|ältere( (beiträge|einträge))?|(page )?suivante?|plus anciens|(página )?siguiente|próxim[ao]( página)?|seguinte',
  'successiv[ao]|avanti|volgende|nästa|neste|næste|następn[aey]|další|sonraki|далее|впер[её]д|следующая|次(のページ)?へ?|下一?[页頁]|다음|التالي',
];
const NEXT_TEXT = new RegExp(
  `^(?:(?:${WORDS.join('|')})\\s*[>›»→▶►❯]*|[>›→▶►»❯]{1,2})$|^[<‹«←]+\\s*(?:older|ältere|previous (?:posts|entries))`,
  'iu',
);
const NEXT_NAME = /(?<![a-z])next(?![a-z])/i;
/** How an address says which page it is. */
const NUMBERED =
  /[?&/;_-](p|pg|page|paged|pagina|seite|start|offset|from)[=/_-]?\d+|\/\d{1,3}(?=\/?$)|[_-]?\d{1,3}(?=\.html?$)/gi;

const listOf = (url: string): string =>
  pageKey(url.replace(NUMBERED, '').replace(/^([^?]*)&/, '$1?')).replace(/\.html?$/, '');

function turnsThePage({ url, text, rel, hints, attributes }: Anchor, own: string): boolean {
  const shown = text.replace(/\s+/g, ' ').trim();
  if (/^\d{1,4}$/.test(shown)) return listOf(url) === listOf(own);
  const labels = [shown, attributes['aria-label'], attributes.title];
  return (
    NEXT_NAME.test(`${rel} ${attributes.class ?? ''} ${hints}`) ||
    labels.some((label) => NEXT_TEXT.test(label?.trim() ?? ''))
  );
}

/** The other pages of the list that a page belongs to. They are no level. */
export function otherPages(visit: PageVisit): Link[] {
  const { page, link, reply } = visit;
  const urls = [
    ...page.related('next'),
    ...page.anchors.filter((one) => turnsThePage(one, reply.url)).map(({ url }) => url),
  ];
  return [...new Set(urls.map(withoutVisitor))]
    .filter((url) => hostOf(url) === hostOf(reply.url) && pageKey(url) !== pageKey(reply.url) && !isCalendar(url))
    .map((url) => ({
      url,
      name: link.name,
      depth: link.depth ?? 0,
      dryPages: (link.dryPages ?? 0) + 1,
      ...standingOf(url),
      ...lentBy(visit, url),
    }));
}
