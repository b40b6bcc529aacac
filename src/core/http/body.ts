import { extensionOf, namesAPage, namesAPicture, namesAScript, promiseOf } from '../names/endings';
import { dispositionName, urlName } from '../names/stated';
import type { Page } from '../page/page';
import { challengeIn } from './challenge';
import type { Cause } from './failure';
import { isLabelledPage, mediaType, wasDecoded, type HeaderMap, type Hop } from './hop';
import { likenessOf } from './likeness';
import { QUOTA_NOTICE, readsAsCrash, readsAsRefusal } from './notice';
import { isSignIn, targetOf } from './sign-in';
import { lookOf, pictureIn, type Look } from './sniff';
import type { Verdict } from './verdict';

/** A body that arrived whole. */
export interface Body {
  redirects: Hop[];
  reply: Hop;
  size: number;
  sha256: string;
  opening: Uint8Array;
}

/** What a link is to give, beyond what its address and the reply's own head say. */
export interface Expectation {
  /** The user's "Save anyway", or a checksum that matched. */
  asIs: boolean;
  /**
   * `file`: a site rule, a DOI or a page promised one. `page`: the user wants a viewer's own page.
   * `entry`: a listing named it, so it may be anything that its name allows.
   * `part`, `frame`: a page shows it, so it may be anything; but only a frame may be a page.
   */
  wants?: 'file' | 'page' | 'entry' | 'part' | 'frame';
  /** The name that its list gave it. */
  name?: string;
}

type Promised = 'binary' | 'text' | undefined;

interface Sniffed {
  look: Look;
  /** The name that its reply states, and the first of its names that promises something. */
  stated: string | undefined;
  named: string | undefined;
  promised: Promised;
  isPage: boolean;
}

const BINARY_TYPE = /^((audio|video|font)\/|image\/(?!svg)|application\/(pdf|vnd\.openxml|.*(zip|tar|compressed)))/;
const TEXT_TYPE = /^(image\/svg|text\/(csv|tab-)|application\/(json|msword|vnd\.))/;
const MESSAGE_TYPE = /^(application|text)\/(json|xml|problem\+json|plain)$/;
/** A text no longer than this may be a message, whatever its type. */
const MESSAGE_BYTES = 2048;

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n/;

/** What a body looks like, and what its names and type promise. */
function sniff({ opening, redirects, reply }: Body, { wants, name = '' }: Expectation): Sniffed {
  const { url, headers } = reply;
  const link = redirects[0]?.url ?? url;
  const [look, type, stated] = [lookOf(opening), mediaType(headers), dispositionName(headers)];
  const names = stated === undefined ? [urlName(targetOf(link)), urlName(url), name] : [stated];
  const named = wants === 'page' ? undefined : names.find(promiseOf);
  const promised = named === undefined ? promiseIn(type, names) : promiseOf(named);
  return { look, stated, named, promised, isPage: looksLikePage(look, headers, promised, opening) };
}

export const isPageBody = (body: Body, expectation: Expectation): boolean => sniff(body, expectation).isPage;

/** Tells the file that was promised from what came in its place. `read` is its reading, if it is a page. */
export function judgeBody(whole: Body, expectation: Expectation, read?: Page): Verdict {
  const [{ opening, redirects, reply, size, sha256 }, { asIs, wants }] = [whole, expectation];
  const body = { redirects, reply, size, sha256 };
  const { url, headers } = reply;
  const [link, type] = [redirects[0]?.url ?? url, mediaType(headers)];
  const { look, stated, named, promised, isPage } = sniff(whole, expectation);
  const picture = look === 'binary' ? pictureIn(opening, type) : undefined;

  const deliver = (likeness?: string): Verdict => ({
    kind: 'delivered',
    capture: { ...body, isPage, isPacked: look === 'packed', picture },
    likeness,
  });
  const reject = (cause: Cause, likeness: string, said?: string): Verdict => ({
    kind: 'rejected',
    failure: { cause, url, code: said },
    likeness,
  });
  if (asIs || wants === 'frame') return deliver();
  if (wants === 'part') return look === 'document' || (isPage && look === 'markup') ? reject('page', '') : deliver();

  if (read) {
    const wantsFile = promised !== undefined || (wants === 'file' && !namesAPage(stated ?? ''));
    // A listed page that came from its own address is that file, whatever form it holds.
    const isListed = wants === 'entry' && !wantsFile && redirects.length === 0;
    const challenge = challengeIn(reply, opening, read, isListed);
    if (challenge) return challenge;
    if (isListed && !(read.hasPassword && isNoPage(urlName(url)))) return deliver();
    if (isSignIn(link, url, read, (wantsFile || isListed) && !isPaper(read))) return reject('signIn', 'signIn');
    if (isOfficeExport(type, opening))
      return { kind: 'delivered', capture: { ...body, isPage: false, isPacked: false } };
    if (wantsFile) return reject(QUOTA_NOTICE.test(`${read.title} ${read.text}`) ? 'quota' : 'page', read.title);
    return deliver(likenessOf(read, link, url));
  }

  const text = look === 'text' ? new TextDecoder().decode(opening.subarray(0, MESSAGE_BYTES)) : '';
  if (size < MESSAGE_BYTES && LFS_POINTER.test(text)) return reject('pointer', sha256);
  if (promised === 'binary' && look === 'empty') return reject('empty', sha256);
  const isShort = look === 'text' && size < MESSAGE_BYTES;
  const isMessage = isShort || (look === 'text' && (MESSAGE_TYPE.test(type) || readsAsCrash(text)));
  const isRefusal =
    isShort &&
    (wants !== 'entry' || !/json/.test(extensionOf(named ?? ''))) &&
    readsAsRefusal(text, isLabelledPage(headers));
  if (isRefusal || (isMessage && promised === 'binary' && !mayBeText(named, headers)))
    return reject('message', sha256, text.replace(/\s+/g, ' ').trim().slice(0, 80));
  if (picture && named && !namesAPicture(named) && wants !== 'entry') return reject('placeholder', sha256);

  const isOdd = isShort || look === 'empty' || (picture && named && extensionOf(named) !== picture);
  return deliver(isOdd && wants !== 'entry' ? sha256 : undefined);
}

/** Whether a page describes a paper, as publishers and repositories do for search engines. */
export function isPaper({ metas }: Page): boolean {
  return ['citation_title', 'citation_doi', 'bepress_citation_title', 'eprints.title', 'prism.doi'].some((name) =>
    metas.has(name),
  );
}

const isNoPage = (name: string): boolean => extensionOf(name) !== '' && !namesAPage(name) && !namesAScript(name);

/** Many sites export a table or a text as HTML that Office opens. */
const isOfficeExport = (type: string, opening: Uint8Array): boolean =>
  /^application\/(msword|vnd\.ms-(excel|word))$/.test(type) &&
  /<table|schemas-microsoft-com:office/i.test(new TextDecoder().decode(opening));

function promiseIn(type: string, names: string[]): Promised {
  if (names.some(namesAPage)) return undefined;
  if (BINARY_TYPE.test(type) && !type.includes('mpegurl')) return 'binary';
  return TEXT_TYPE.test(type) ? 'text' : undefined;
}

/** The browser has unpacked it, or it has one of the endings that scripts give to their tables and notes. */
function mayBeText(name = '', headers: HeaderMap): boolean {
  const extension = extensionOf(name);
  if (extension === 'nc') return true;
  if (/^(xls|doc|torrent)$/.test(extension)) return !MESSAGE_TYPE.test(mediaType(headers));
  return wasDecoded(headers) && (/^(gz|zst)$/.test(extension) || mediaType(headers).endsWith('gzip'));
}

/** Labels lie both ways, so the bytes have the last word. */
function looksLikePage(look: Look, headers: HeaderMap, promised: Promised, opening: Uint8Array): boolean {
  const [type, labelled] = [mediaType(headers), isLabelledPage(headers)];
  switch (look) {
    case 'document':
      // Plain text may quote a page, and a template is source code.
      return labelled || promised === 'binary' || (promised === 'text' && type !== 'text/plain') || type === '';
    case 'markup':
      return labelled || promised === 'binary';
    case 'text':
      // Scripts label their CSV as HTML unless told otherwise.
      return labelled && (promised !== 'text' || /<\/(html|body)>/i.test(new TextDecoder().decode(opening)));
    default:
      return false;
  }
}
