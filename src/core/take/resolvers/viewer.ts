// A page that is only a frame around a file, or a step before it.
import { isPaper } from '../../http/body';
import { extensionOf, promiseOf } from '../../names/endings';
import { urlName } from '../../names/stated';
import { hostOf, httpUrl } from '../../url/address';
import { siteOf } from '../../url/site';
import type { Resolution } from '../resolver';
import type { PageVisit } from '../visit';
import { leadTo } from './lead';

const CAPTION_CHARACTERS = 40;

export function viewedFile(visit: PageVisit): Resolution | undefined {
  const { page, fault, link } = visit;
  if (fault === 'signIn' || fault === 'quota') return undefined;
  const asked = urlName(link.url);
  // An error page may offer a brochure, which is not the file that was asked for.
  const fits = (url: string): boolean =>
    !promiseOf(asked) || !promiseOf(urlName(url)) || extensionOf(urlName(url)) === extensionOf(asked);
  const downloads = page.isSlight
    ? page.links.flatMap(({ url, download, inMenu }) => (download === undefined || inMenu ? [] : url))
    : [];
  const files = [framedFiles(visit), downloads, confirmations(visit)].map((urls) => lone(urls.filter(fits)));
  // An app's empty shell may frame an advertisement.
  const isOwn = (url: string): boolean => siteOf(hostOf(url)) === siteOf(hostOf(visit.reply.url));
  const isBare =
    page.text.length < CAPTION_CHARACTERS && !page.sightings.some(({ kind }) => kind === 'image' || kind === 'media');
  const frames = page.frames.map(({ url }) => url).filter(fits);
  const frame = fault && page.isSlight ? lone(frames) : isBare ? lone(frames.filter(isOwn)) : undefined;
  return leadTo(visit, 'file', ...files) ?? leadTo(visit, 'page', frame);
}

const lone = (urls: string[]): string | undefined => (new Set(urls).size === 1 ? urls[0] : undefined);

/** A page with much to say may frame anything, so there only the link's own file, or a paper's PDF, counts. */
function framedFiles({ page, link }: PageVisit): string[] {
  return page.frames.flatMap(({ url: frame, type }) => {
    // PDF.js and hosted viewers have the file in their query.
    const { searchParams, pathname } = new URL(frame);
    const inner = /view/i.test(pathname) && (searchParams.get('file') ?? searchParams.get('url'));
    const url = (inner && httpUrl(inner, frame)?.href) || frame;
    const name = urlName(url);
    const isPdf = type === 'application/pdf' || extensionOf(name) === 'pdf' || url !== frame;
    const isFile = isPdf || promiseOf(name) === 'binary';
    return isFile && (page.isSlight || name === urlName(link.url) || (isPdf && isPaper(page))) ? url : [];
  });
}

/** A form with nothing to fill in that asks for the download by GET, as after Google Drive's virus scan. */
function confirmations({ page, fault }: PageVisit): string[] {
  if (!fault || !page.isSlight) return [];
  return page.forms.flatMap(({ action, isGet, asks, fields }) => {
    if (!action || !isGet || asks || !/download|\/uc$/i.test(new URL(action).pathname)) return [];
    const url = new URL(action);
    for (const [name, value] of fields) url.searchParams.set(name, value);
    return url.href;
  });
}
