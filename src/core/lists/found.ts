// What a page offers, and which of it a person most likely wants.
import type { Link } from '../link/link';
import { extensionOf, namesAPicture, promiseOf } from '../names/endings';
import { extensionHinted, type LinkHints } from '../names/hints';
import { urlName } from '../names/stated';
import type { SourcePage } from '../page/source-page';
import { promisesFile } from '../take/resolvers/resolvers';
import { suspicionOf } from '../trust/actions';
import { hostOf, isLocal } from '../url/address';
import { longestSeries } from '../url/shape';
import { siteOf } from '../url/site';
import { partsBelow } from '../url/tree';

export const KINDS = ['link', 'image', 'media', 'document', 'text'] as const;
export type Kind = (typeof KINDS)[number];

/** One address in a page, as the content script reports it. */
export interface Sighting extends LinkHints {
  url: string;
  kind: Kind;
  text: string;
  /** It is a link around a picture that is no decoration. */
  isThumbnail?: boolean;
  /** It is a logo or an icon. */
  isMinor?: boolean;
  /** Its own referrer policy, which outranks the page's. */
  policy?: string;
  /** The page would not follow it with a plain GET. */
  hasMethod?: boolean;
  /** It is in the page's menus, and not in its content. */
  inMenu?: boolean;
  /** The last heading before it. */
  heading?: string;
  /** For a picture: the link that it lies in. */
  inLink?: string;
  size?: PictureSize;
}

/** In pixels. `isLeast`: the page shows a smaller version, which is all that is known. */
export interface PictureSize {
  width: number;
  height: number;
  isLeast: boolean;
}

/** What one frame holds. */
export interface Scan {
  page: SourcePage;
  sightings: Sighting[];
}

export interface Candidate {
  link: Link;
  kind: Kind;
  host: string;
  extension: string;
  isFile: boolean;
  inMenu?: boolean;
  isMinor?: boolean;
  heading?: string;
  inLink?: string;
  size?: PictureSize;
  /** Why it is taken only if the user ticks it alone. */
  caution?: 'action' | 'local' | 'parent';
}

export function candidateOf(sighting: Sighting, page: SourcePage): Candidate {
  const { url, kind, text, download, policy, hasMethod, inMenu, isThumbnail, isMinor, heading, inLink, size } =
    sighting;
  const { origin } = new URL(url);
  const host = hostOf(url);
  const named = extensionHinted(url, sighting);
  const isAction = (kind === 'link' || kind === 'text') && suspicionOf(url, { text, hasMethod }) !== undefined;
  const steersInside = isLocal(host) && !isLocal(hostOf(page.url));
  // Browsers honour a suggested name only for the page's own origin.
  const name =
    download && promiseOf(download) && origin === new URL(page.url).origin
      ? download.replace(/[/\\]/g, '_')
      : undefined;
  return {
    link: {
      url,
      text: text || undefined,
      name,
      forPicture: isThumbnail && (named === undefined || namesAPicture(`a.${named}`)) ? true : undefined,
      page: policy ? { ...page, policy } : page,
    },
    kind,
    host,
    extension: named ?? extensionOf(urlName(url)),
    isFile:
      kind !== 'image' &&
      (kind === 'media' || kind === 'document' || named !== undefined || download !== undefined || promisesFile(url)),
    inMenu,
    isMinor,
    heading,
    inLink,
    size,
    caution: isAction ? 'action' : steersInside ? 'local' : leavesListing(url, text, page) ? 'parent' : undefined,
  };
}

/** A listing's link to the folder above it, or to itself in another order. */
function leavesListing(url: string, text: string, page: SourcePage): boolean {
  const isListing =
    /^\s*(index of|directory listing)|\/\s*$/i.test(page.title) ||
    /^\W*((to )?parent directory|up)\W*$/i.test(text) ||
    (text.includes('..') && !/\w/.test(text));
  return (
    isListing &&
    URL.canParse(page.url) &&
    partsBelow(url)(page.url) !== undefined &&
    !/\b(file|path|id|download)=/.test(url)
  );
}

/** Fewer images than this are a page's decoration. */
const GALLERY = 3;
const ARTICLE_LINKS = 15;

/** Its gallery if that outnumbers its files; else those, the longest series of links in its content, or its images. */
export function likelyWanted<One extends Candidate>(candidates: One[]): One[] {
  const safe = candidates.filter(({ caution }) => !caution);
  const files = safe.filter(({ isFile }) => isFile);
  const images = safe.filter(({ kind, isMinor, inMenu }) => kind === 'image' && !isMinor && !inMenu);
  const thumbnails = safe.filter(({ link, inMenu }) => link.forPicture && !inMenu);
  const viewers = new Set(
    longestSeries(
      thumbnails.filter(({ isFile }) => !isFile),
      ({ link }) => link.url,
    ),
  );
  const linked = thumbnails.filter((one) => one.isFile || (viewers.size >= GALLERY && viewers.has(one)));
  const gallery = linked.length >= GALLERY ? linked : images;
  const inGallery = new Set(linked);
  const others = files.filter((one) => !one.inMenu && !inGallery.has(one));
  if (gallery.length >= GALLERY && gallery.length > others.length)
    return gallery === linked ? [...linked, ...others] : others.length > 1 ? others : gallery;
  if (files.length > 0) return files;
  // Such as a course's `get?id=1` and `get?id=2`. Any other link might do anything.
  const series = longestSeries(
    safe.filter(({ kind, inMenu }) => kind !== 'image' && !inMenu),
    ({ link }) => link.url,
  );
  return series.length > 1 ? series : safe.filter(({ kind }) => kind === 'image');
}

export const isPicture = ({ kind, link, extension }: Candidate): boolean =>
  kind === 'image' || link.forPicture === true || namesAPicture(`a.${extension}`);

/** A thumbnail and its link are one thing, where the link is to a picture or is likely wanted. */
export function withoutThumbnails<One extends Candidate>(candidates: One[], likely: ReadonlySet<One>): One[] {
  const standIns = candidates.filter(
    (one) => one.kind === 'link' && (likely.has(one) || namesAPicture(`a.${one.extension}`)),
  );
  const links = new Set(standIns.map(({ link }) => link.url));
  return candidates.filter(
    (one) => one.inLink === undefined || one.inLink === one.link.url || !links.has(one.inLink) || likely.has(one),
  );
}

/** What a page is mostly good for: its links, all that it lists, or itself. */
export function offerOf(candidates: Candidate[]): 'links' | 'listing' | 'page' {
  const isListing = candidates.some(({ caution }) => caution === 'parent');
  if (isListing && candidates.some(({ caution, link }) => !caution && link.url.endsWith('/'))) return 'listing';
  const likely = likelyWanted(candidates).filter(({ inMenu, isMinor }) => !inMenu && !isMinor);
  const files = likely.filter(({ isFile }) => isFile);
  // An article cites a file now and then.
  const isArticle = candidates.filter(({ inMenu }) => !inMenu).length > ARTICLE_LINKS;
  const isOwn = ({ host, link, extension }: Candidate): boolean =>
    siteOf(host) === siteOf(hostOf(link.page?.url ?? link.url)) && (!isArticle || extension === 'pdf');
  return files.length >= GALLERY || files.some(isOwn) || likely.filter(isPicture).length >= GALLERY ? 'links' : 'page';
}
