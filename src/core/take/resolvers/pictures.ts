// From an album's thumbnails, through their viewer pages, to the originals.
import { depthOf } from '../../link/role';
import { extensionOf, namesAPicture } from '../../names/endings';
import { urlName } from '../../names/stated';
import { Page } from '../../page/page';
import type { Sighting } from '../../page/sighting';
import { hostOf, withoutFragment } from '../../url/address';
import { isWikiPage, pageKey } from '../../url/crawl';
import { longestSeries } from '../../url/shape';
import { siteOf } from '../../url/site';
import type { Find, Resolution, Resolver } from '../resolver';
import type { PageVisit } from '../visit';
import { asName } from './contents';
import { leadTo } from './lead';
import { otherPages } from './paging';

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
    const { link, fault, page, take } = visit;
    if (fault && fault !== 'page') return undefined;
    // An error page has pictures too, so without a thumbnail's word only the very file that was asked for counts.
    const asked = urlName(link.url).replace(/^[^.]*:/, '');
    const same =
      fault && isPicture(link.url)
        ? page.links.find(({ url }) => isPictureFile(url) && urlName(url) === asked)
        : undefined;
    if (same ?? link.role !== 'viewer') return leadTo(visit, 'file', same?.url);
    const original = originalIn(visit);
    if (original) return leadTo(visit, 'file', original) ?? { is: 'failure', cause: 'noPicture' };
    return take.keeps === 'pictures' && thumbnailsIn(visit).length === 0
      ? { is: 'failure', cause: 'noPicture' }
      : undefined;
  },
};

export const album: Resolver = {
  needsWhole: (_, start) => start === undefined,
  readPage: (visit) => readAlbum(visit, 0),
};

/** The same, for a page that has enough pictures to be one without the user's word. */
export const gallery: Resolver = { ...album, readPage: (visit) => readAlbum(visit, GALLERY) };

function readAlbum(visit: PageVisit, fewest: number): Resolution | undefined {
  const { page, link, fault } = visit;
  if (fault) return undefined;
  const depth = depthOf(link) + 1;
  const thumbnails = depth > MOST_ALBUM_LEVELS ? [] : thumbnailsIn(visit);
  const viewers = new Set(thumbnails.map(({ url }) => url));
  // Beside thumbnails, only a large picture is one of the page's own.
  const shown = contentPicturesIn(page).filter(
    ({ inLink = '', width = 0 }) => !viewers.has(inLink) && (thumbnails.length < GALLERY || width >= MAIN_WIDTH),
  );
  if (thumbnails.length + shown.length < fewest) return undefined;
  // An album inside another gets a folder.
  const name = link.role === 'viewer' ? `${link.name ?? ''}${asName(page.title) || 'album'}/` : link.name;
  const findOf = (sighting: Sighting, role: 'viewer' | 'crawled', text: string | undefined): Find => ({
    link: { role, url: withoutFragment(sighting.url), name, text: text || undefined, depth },
    sighting,
  });
  const others = otherPages(visit, name);
  const finds = [
    ...thumbnails.map((one) => findOf(one, 'viewer', one.alt)),
    ...shown.map((one) => findOf(one, 'crawled', one.text)),
    ...others,
  ];
  return { is: 'finds', finds, keep: false, about: { kind: 'gallery', title: page.title, hasMore: others.length > 0 } };
}

const contentPicturesIn = ({ pictures }: Page): Sighting[] =>
  pictures.filter(({ inLink, inMenu }) => !inMenu && !(inLink && isHome(inLink)));

const isHome = (url: string): boolean => new URL(url).pathname === '/' && !url.includes('?');

/** The links around an album's pictures: those to files, and those to its own site's pages that look alike. */
function thumbnailsIn({ page, reply }: PageVisit): Sighting[] {
  const all = page.links.filter(
    ({ isThumbnail, inMenu, url }) => isThumbnail && !inMenu && !isHome(url) && pageKey(url) !== pageKey(reply.url),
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
  const offered = page.links.filter(({ url, text, title, icon, download, inMenu }) => {
    if (inMenu || /\b(app|logo|our)\b/i.test(text)) return false;
    const says = ORIGINAL.test(`${text} ${title} ${icon}`) || download !== undefined;
    return (
      says &&
      (isPictureFile(url) ||
        (/\d/.test(new URL(url).pathname + new URL(url).search) &&
          extensionOf(urlName(url)).search(/^(php)?$/) === 0 &&
          !/\ball\b|album|zip/i.test(text + url)))
    );
  });
  const pictures = contentPicturesIn(page);
  const [widest] = pictures.toSorted((a, b) => (b.width ?? 0) - (a.width ?? 0));
  const unlinked = pictures.filter(({ inLink }) => !inLink);
  const isAlone =
    pictures.length < GALLERY ||
    (widest?.width ?? 0) >=
      Math.max(MAIN_WIDTH, 2 * pictures.reduce((least, { width = Infinity }) => Math.min(least, width), Infinity));
  const main: Sighting | undefined = isAlone
    ? widest?.width
      ? widest
      : (unlinked[0] ?? widest)
    : unlinked.length === 1
      ? unlinked[0]
      : undefined;
  if (!main && pictures.length >= GALLERY) return undefined;

  const around = main?.inLink;
  // The link around it may just as well lead to the next picture's page.
  const leadsToFile = around && (isPictureFile(around) || ORIGINAL.test(around.replace(reply.url, '')));
  const larger = page.links.reduce((most, { url }) => (showsLarger(url, most) ? url : most), reply.url);
  const best = offered.find(({ url }) => isPictureFile(url)) ?? offered[0];
  if (best ?? leadsToFile) return best?.url ?? around;
  return larger === reply.url ? (main?.url ?? page.resolve(page.metas.get('og:image'))) : larger;
}
