// "Full-size pictures": from an album's thumbnails, through their viewer pages, to the originals.
import type { Link } from '../../link/link';
import { extensionOf, namesAPicture } from '../../names/endings';
import { urlName } from '../../names/stated';
import type { Anchor, Picture } from '../../page/outline';
import { hostOf, withoutFragment } from '../../url/address';
import { isWikiPage, pageKey } from '../../url/crawl';
import { longestSeries } from '../../url/shape';
import { siteOf } from '../../url/site';
import { takes, type PageVisit, type Resolver } from '../visit';
import { asName } from './contents';
import { lentBy } from './holder';
import { leadTo } from './lead';
import { otherPages } from './paging';
import { standingOf } from './standing';

/** Fewer pictures than this are no gallery, unless the user has said that the page is one. */
const GALLERY = 3;
/** Albums may lie inside albums this deep. */
const MOST_ALBUM_LEVELS = 4;
/** A picture that is shown this wide is what its page is about. */
const MAIN_WIDTH = 400;
const ORIGINAL =
  /original|full[ -]?(size|res|image)|high(est)?[ -]?res|hi-?res|download|view image|volle (größe|auflösung)|taille (réelle|originale)|tamaño (completo|real)|оригинал|原图|オリジナル/i;

const isPicture = (url: string): boolean =>
  namesAPicture(urlName(url)) && !/^(bin|dat|img)$/.test(extensionOf(urlName(url)));
const isPictureFile = (url: string): boolean => isPicture(url) && !isWikiPage(url);

/** Goes on from a page that shows one picture. */
export const pictureViewer: Resolver = {
  readPage(visit) {
    const { link, fault, page, choices } = visit;
    if (fault && fault !== 'page') return undefined;
    // An error page has pictures too, so without a thumbnail's word only the very file that was asked for counts.
    const asked = urlName(link.url).replace(/^[^.]*:/, '');
    const same =
      fault && isPicture(link.url)
        ? page.anchors.find(({ url }) => isPictureFile(url) && urlName(url) === asked)
        : undefined;
    if (same ?? !link.forPicture) return leadTo(visit, 'file', same?.url);
    const original = originalIn(visit);
    if (original) return leadTo(visit, 'file', original) ?? { is: 'failure', cause: 'noPicture' };
    return choices.take === 'pictures' && thumbnailsIn(visit).length === 0
      ? { is: 'failure', cause: 'noPicture' }
      : undefined;
  },
};

export const album: Resolver = {
  needsWhole: ({ choices }, start) => start === undefined && choices.take === 'pictures',
  readPage(visit) {
    const { page, link, choices, fault } = visit;
    if (!takes(choices, 'pictures') || fault) return undefined;
    const depth = (link.depth ?? 0) + 1;
    const thumbnails = depth > MOST_ALBUM_LEVELS ? [] : thumbnailsIn(visit);
    const isThumbnail = new Set(thumbnails);
    // Beside thumbnails, only a large picture is one of the page's own.
    const isShown = ({ anchor, inMenu, width }: Picture): boolean =>
      !inMenu &&
      !(anchor && (isThumbnail.has(anchor) || isHome(anchor))) &&
      (thumbnails.length < GALLERY || width >= MAIN_WIDTH);
    const shown = page.outline.pictures.filter(isShown);
    if (choices.take === 'look' && thumbnails.length + shown.length < GALLERY) return undefined;
    // An album inside another gets a folder.
    const name = link.forPicture ? `${link.name ?? ''}${asName(page.title) || 'album'}/` : link.name;
    const linkTo = (url: string, text: string | undefined, forPicture?: true): Link => ({
      url: withoutFragment(url),
      name,
      text: text || undefined,
      depth,
      forPicture,
      ...lentBy(visit, url),
    });
    const others = otherPages({ ...visit, link: { ...link, name } });
    const pictures = [
      ...thumbnails.map(({ url, picture }) => linkTo(url, picture?.alt, true)),
      ...shown.map(({ url, alt }) => linkTo(url, alt)),
    ];
    const taken = new Set(pictures.map(({ url }) => url));
    const finds = [...pictures, ...others.filter(({ url }) => !taken.has(url))];
    return {
      is: 'finds',
      finds,
      keep: false,
      about: { kind: 'gallery', title: page.title, hasMore: others.length > 0 },
    };
  },
};

const isHome = ({ url }: Anchor): boolean => new URL(url).pathname === '/' && !url.includes('?');

/** The links around an album's pictures: those to files, and those to its own site's pages that look alike. */
function thumbnailsIn({ page, reply }: PageVisit): Anchor[] {
  const all = page.anchors.filter(
    (one) =>
      one.picture &&
      !one.inMenu &&
      !isHome(one) &&
      pageKey(one.url) !== pageKey(reply.url) &&
      !standingOf(one.url, one),
  );
  const pages = all.filter(({ url }) => !isPictureFile(url));
  const own = pages.filter(({ url }) => siteOf(hostOf(url)) === siteOf(hostOf(reply.url)));
  // Viewers may lie on a picture host, but a lone link to another site is an advertisement.
  const series = longestSeries(pages, ({ url }) => url);
  const viewers = new Set([...own, ...(series.length >= GALLERY ? series : [])]);
  return all.filter((one) => isPictureFile(one.url) || viewers.has(one));
}

const SIZES = ['', 'medium', 'large', 'big', 'xl', 'full'];

/** Whether two viewers differ only in a size at the end of their names, and the first has the larger. */
function showsLarger(...viewers: [string, string]): boolean {
  const [one, other] = viewers.map((url) => /^(.*?)(?:[-_](medium|large|big|xl|full))?\.html?$/.exec(url));
  return one?.[1] === other?.[1] && SIZES.indexOf(one?.[2] ?? '') > SIZES.indexOf(other?.[2] ?? '');
}

/** Undefined for a page that shows no picture above its others. */
function originalIn({ page, reply }: PageVisit): string | undefined {
  const offered = page.anchors.filter(({ url, text, attributes, hints, inMenu }) => {
    if (inMenu || /\b(app|logo|our)\b/i.test(text)) return false;
    const says =
      ORIGINAL.test(`${text} ${attributes.title ?? ''} ${attributes.class ?? ''} ${hints}`) || 'download' in attributes;
    return (
      says &&
      (isPictureFile(url) ||
        (/\d/.test(new URL(url).pathname + new URL(url).search) &&
          extensionOf(urlName(url)).search(/^(php)?$/) === 0 &&
          !/\ball\b|album|zip/i.test(text + url)))
    );
  });
  const pictures = page.outline.pictures.filter(({ anchor, inMenu }) => !inMenu && !(anchor && isHome(anchor)));
  const [widest] = pictures.toSorted((a, b) => b.width - a.width);
  const unlinked = pictures.filter(({ anchor }) => !anchor);
  const isAlone =
    pictures.length < GALLERY ||
    (widest?.width ?? 0) >= Math.max(MAIN_WIDTH, 2 * Math.min(...pictures.map(({ width }) => width || Infinity)));
  const main: Picture | undefined = isAlone
    ? widest?.width
      ? widest
      : (unlinked[0] ?? widest)
    : unlinked.length === 1
      ? unlinked[0]
      : undefined;
  if (!main && pictures.length >= GALLERY) return undefined;

  const around = main?.anchor?.url;
  // The link around it may just as well lead to the next picture's page.
  const leadsToFile = around && (isPictureFile(around) || ORIGINAL.test(around.replace(reply.url, '')));
  const larger = page.anchors.reduce((most, { url }) => (showsLarger(url, most) ? url : most), reply.url);
  const best = offered.find(({ url }) => isPictureFile(url)) ?? offered[0];
  if (best ?? leadsToFile) return best?.url ?? around;
  return larger === reply.url ? (main?.url ?? page.resolve(page.metas.get('og:image'))) : larger;
}
