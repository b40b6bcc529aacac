// What a page offers, and which of it a person most likely wants.
import type { Link } from '../link/link';
import { extensionOf, namesAPicture, promiseOf } from '../names/endings';
import { extensionHinted } from '../names/hints';
import { urlName } from '../names/stated';
import type { Kind, PictureSize, Sighting } from '../page/sighting';
import type { SourcePage } from '../page/source-page';
import { suspicionOf } from '../trust/actions';
import { hostOf, isLocal } from '../url/address';
import { longestSeries } from '../url/shape';
import { partsBelow } from '../url/tree';
import { promisesFile } from './site-rules';

/** What one frame holds. */
export interface Scan {
  page: SourcePage;
  sightings: Sighting[];
}

export interface Candidate {
  link: Link;
  kind: Exclude<Kind, 'frame'>;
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
  const link = { url, text: text || undefined, name, page: policy ? { ...page, policy } : page };
  const isViewer = isThumbnail && (named === undefined || namesAPicture(`a.${named}`));
  return {
    link: isViewer ? { ...link, role: 'viewer', depth: 0 } : link,
    kind: kind === 'frame' ? 'document' : kind,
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
const ARTICLE_LETTERS = 1500;
/** With more text than this for each, pictures illustrate an article. */
const CAPTION_LETTERS = 250;

/** Its gallery if that outnumbers its files; else those, the longest series of links in its content, or its images. */
export function likelyWanted<One extends Candidate>(candidates: One[]): One[] {
  const safe = candidates.filter(({ caution }) => !caution);
  const files = safe.filter(({ isFile }) => isFile);
  const images = safe.filter(({ kind, isMinor, inMenu }) => kind === 'image' && !isMinor && !inMenu);
  const thumbnails = safe.filter(({ link, inMenu }) => link.role === 'viewer' && !inMenu);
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
  kind === 'image' || link.role === 'viewer' || namesAPicture(`a.${extension}`);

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

/** What a page is mostly good for: its links, all that it lists, or itself. `site` is the page's own, and `prose` its letters of running text. */
export function offerOf(candidates: Candidate[], site: string, prose = 0): 'links' | 'listing' | 'page' {
  const isListing = candidates.some(({ caution }) => caution === 'parent');
  if (isListing && candidates.some(({ caution, link }) => !caution && link.url.endsWith('/'))) return 'listing';
  const likely = likelyWanted(candidates).filter(({ inMenu, isMinor }) => !inMenu && !isMinor);
  const [files, pictures] = [likely.filter((one) => one.isFile && !isPicture(one)), likely.filter(isPicture)];
  const isGallery = pictures.length >= GALLERY && prose < pictures.length * CAPTION_LETTERS;
  // An article cites a file now and then.
  const isArticle = prose > ARTICLE_LETTERS || candidates.filter(({ inMenu }) => !inMenu).length > ARTICLE_LINKS;
  const isOwn = ({ host, extension }: Candidate): boolean =>
    `.${host}`.endsWith(`.${site}`) && (!isArticle || extension === 'pdf');
  return files.length >= GALLERY || files.some(isOwn) || isGallery ? 'links' : 'page';
}
