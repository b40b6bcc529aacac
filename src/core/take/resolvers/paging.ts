import { depthOf, dryPagesOf } from '../../link/role';
import type { Sighting } from '../../page/sighting';
import { hostOf } from '../../url/address';
import { pageKey, withoutVisitor } from '../../url/crawl';
import type { Find } from '../resolver';
import type { PageVisit } from '../visit';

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

function turnsThePage({ url, text, rel, icon, label, title, alt }: Sighting, own: string): boolean {
  if (/^\d{1,4}$/.test(text)) return listOf(url) === listOf(own);
  return (
    NEXT_NAME.test(`${rel} ${icon}`) ||
    [text, label, title, alt].some((one) => NEXT_TEXT.test(one?.trim().slice(0, 60) ?? ''))
  );
}

/** The other pages of the list that a page belongs to. */
export function otherPages({ page, link, reply }: PageVisit, name = link.name): Find[] {
  const stated = page.related('next').map((url): Sighting => ({ url, kind: 'link', text: '' }));
  const place = { role: 'crawled', name, depth: depthOf(link), dryPages: (dryPagesOf(link) ?? 0) + 1 } as const;
  return [...stated, ...page.links.filter((one) => turnsThePage(one, reply.url))]
    .filter(({ url }) => hostOf(url) === hostOf(reply.url) && pageKey(url) !== pageKey(reply.url))
    .map((sighting) => ({ link: { ...place, url: withoutVisitor(sighting.url) }, sighting, is: 'step' }));
}
