// Makes a copy of a page with its parts. It never fetches: it says which parts it wants, and is run again with them.
import { hashOf, hashOfAll } from '../base/hash';
import { MAX_FRAME_DEPTH, MAX_PARTS } from '../base/limits';
import type { Content } from '../link/content';
import type { PartLink } from '../link/link';
import type { PartsReport } from '../link/parts-report';
import { Page } from '../page/page';
import { parseHtml, readPage } from '../page/parse';
import type { SourcePage } from '../page/source-page';
import type { Attributes } from '../page/tree';
import { withoutFragment } from '../url/address';
import { withoutSecrets, type Censor } from '../url/secrets';
import { isSameSite } from '../url/site';
import { markFor } from './attribute-tests';
import { escaped, type PartSlot, type Slot } from './fragments';
import { dataAddress } from './part';
import { PartList, type LookUp } from './part-list';
import type { SharedFile } from './shared';
import { Skeleton } from './skeleton';
import { partAddress, Styles, type Styled } from './styles';
import { Usage } from './usage';

const POLICIES = {
  inside: "img-src data:; font-src data:; style-src data: 'unsafe-inline'; frame-src data:",
  /** `'self'` is for a folder that has been put on a server. */
  beside:
    "img-src data: file: 'self'; font-src data: file: 'self'; style-src file: 'self' 'unsafe-inline'; frame-src data: file: 'self'; media-src file: 'self'",
};
const preludeFor = (way: string | undefined): string =>
  `<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${POLICIES[way === undefined ? 'inside' : 'beside']}; object-src data:; form-action 'none'; base-uri 'none'"><meta http-equiv="x-dns-prefetch-control" content="off"><meta name="referrer" content="no-referrer">`;
/** A page with scripts that says less than this and shows nothing is an empty shell. */
const SHELL_CHARACTERS = 80;

export interface Brief {
  /** The page, as its parts' requests are to know it. */
  holder: SourcePage;
  /** What came after the `#` of its tab's address, with that sign. */
  place?: string;
  fetchedAt: number;
  software: string;
  /** The page is to be replayed with its scripts, so it needs all that they may ask for, and these addresses too. Its `html` is then of no use. */
  forReplay?: string[];
  lookUp: LookUp;
  /** For a page of a site: its way to the folder of shared files, and whether the site's copy has an address as a file. */
  site?: { way: string; has(url: string): Promise<boolean> };
}

export interface Copy {
  /** Its doctype; what Mosey puts at the start of its head; and the rest. */
  html: [doctype: string, own: string, rest: string];
  shared: SharedFile[];
  content: Content;
  /** Pages that share this are likely to show or hide the same. */
  likeness: number;
  needsScripts: boolean;
  /** In a replay, a click on one of its links may ask for a script that only such a click would have brought. */
  mayBreakOnClick: boolean;
  parts: PartsReport;
  /** While there are any, the copy is not whole. */
  wanted: PartLink[];
}

/** One document of a page: itself or a frame. */
interface Frame extends Styled {
  skeleton: Skeleton;
  /** Its own address, and those of the frames around it. */
  above: string[];
  symbols: Set<string>;
}

export async function copyPage(page: Skeleton, brief: Brief): Promise<Copy> {
  return new Copier(brief).copy(page);
}

class Copier {
  readonly #brief: Brief;
  readonly #parts: PartList;
  /** One number for each picture and each frame's text. */
  readonly #shows: number[] = [];
  readonly #shown = new Map<string, Content['shown'][number]>();
  #framesLeft = MAX_PARTS;

  constructor(brief: Brief) {
    this.#brief = brief;
    this.#parts = new PartList(brief.lookUp);
  }

  async copy(skeleton: Skeleton): Promise<Copy> {
    const { holder, fetchedAt, software, forReplay, site, place = '' } = this.#brief;
    const date = new Date(fetchedAt).toISOString();
    const source = escaped(withoutSecrets(holder.url + place));
    const note = `<!-- Copied by ${software} on ${date} from ${source} -->\n<meta name="dcterms.source" content="${source}"><meta name="dcterms.created" content="${date}">`;
    const { html, usage } = await this.#document(skeleton, holder, [], site?.way);
    for (const url of forReplay ?? []) await this.#parts.get(url, 'frame', holder);

    const showsParts = skeleton.fragments.slots.some((slot) => /file|frame/.test(slot.is) && !('isOptional' in slot));
    const isEmpty = (): boolean => !showsParts && skeleton.text.replace(/\s+/g, '').length < SHELL_CHARACTERS;
    return {
      html: [skeleton.doctype, preludeFor(site?.way) + note, html],
      shared: [...this.#parts.shared.values()],
      content: {
        ...skeleton.gist,
        pieces: Uint32Array.from([...skeleton.gist.pieces, ...this.#shows]),
        names: skeleton.shownNames,
        shows: hashOfAll(this.#shows),
        shown: [...this.#shown.values()],
      },
      likeness: usage.likeness,
      needsScripts: skeleton.hasScripts && isEmpty(),
      mayBreakOnClick: new Set(this.#parts.all.flatMap(({ habits }) => habits)).size > 1,
      parts: this.#parts.report,
      wanted: this.#parts.wanted,
    };
  }

  async #document(
    skeleton: Skeleton,
    source: SourcePage,
    above: string[],
    way: string | undefined,
  ): Promise<{ html: string; usage: Usage }> {
    const [parts, isSurvey] = [this.#parts, this.#brief.forReplay !== undefined];
    const holder = { ...source, policy: skeleton.policy ?? source.policy };
    const [usage, { encoding, fragments, base }] = [new Usage(skeleton, isSurvey), skeleton];
    const frame: Frame = {
      skeleton,
      parts,
      holder,
      encoding,
      usage,
      way,
      isSurvey,
      above: [...above, source.url],
      symbols: new Set(),
    };
    const styles = new Styles(frame);
    for (const slot of fragments.slots) {
      if (slot.is === 'css') await styles.survey(slot.sheet, base);
      if (slot.is === 'sheet') await styles.surveyLinked(slot.url);
    }

    const { tests } = usage;
    let html = '';
    for (const fragment of isSurvey ? fragments.slots : fragments.unpack()) {
      if (typeof fragment === 'string') html += fragment;
      else if (fragment.is === 'was')
        html += tests.length > 0 ? markFor(tests, JSON.parse(fragment.json) as Attributes) : '';
      else html += fragment.is === 'link' ? linkIn(frame, fragment.url) : await this.#fill(fragment, frame, styles);
    }
    for (const url of frame.symbols) html += await this.#symbols(url, frame);
    this.#noteShown(frame);
    if (isSurvey) for (const url of skeleton.extras) await parts.get(url, 'other', holder, true);
    return { html, usage };
  }

  #noteShown({ skeleton: { shown, gist }, holder, above }: Frame): void {
    if (above.length > 1) this.#shows.push(gist.main);
    for (const url of shown.map(withoutFragment)) {
      const part = this.#parts.find(url);
      if (!part?.marks) continue;
      this.#shown.set(url, { url, ...part.marks, page: holder });
      // A frame's own bytes have its tokens in them.
      if (!part.isPage) this.#shows.push(hashOf(part.marks.sha256));
    }
  }

  async #fill(slot: PartSlot, frame: Frame, styles: Styles): Promise<string> {
    switch (slot.is) {
      case 'file': {
        const holder = { ...frame.holder, policy: slot.policy ?? frame.holder.policy };
        return escaped(
          await partAddress(
            slot.url,
            { ...frame, holder, way: slot.staysInside ? undefined : frame.way },
            slot.isOptional,
          ),
        );
      }
      case 'sheet':
        return styles.linked(slot);
      case 'css':
        return styles.own(slot, frame.skeleton.base);
      case 'symbols':
        frame.symbols.add(slot.url);
        return '';
      case 'media':
        return (await this.#isBeside(slot.url, frame)) ? slot.beside : slot.otherwise;
      case 'frame': {
        if (slot.url && slot.html === undefined && (await this.#isBeside(slot.url, frame)))
          return ` src="${escaped(slot.url)}"`;
        const html = await this.#frame(slot, frame);
        return slot.asAddress
          ? ` src="${dataAddress('text/html', new TextEncoder().encode(html))}"`
          : ` srcdoc="${escaped(html)}"`;
      }
    }
  }

  /** Such an address is written as it is, and made local with the page's links. Those in an inner frame are not. */
  async #isBeside(url: string, { above, skeleton }: Frame): Promise<boolean> {
    const mayBe = above.length === 1 && withoutFragment(url) !== above[0] && skeleton.censor(url) === url;
    return mayBe && (await this.#brief.site?.has(url)) === true;
  }

  async #frame({ url, html, asAddress }: Slot & { is: 'frame' }, frame: Frame): Promise<string> {
    const {
      holder,
      above,
      skeleton: { base, censor },
    } = frame;
    // A page that is written into an address has no way to a file.
    const way = asAddress ? undefined : frame.way;
    const framed = async (skeleton: Skeleton, source: SourcePage, around: string[]): Promise<string> =>
      skeleton.doctype + preludeFor(way) + (await this.#document(skeleton, source, around, way)).html;
    const isTooNested = above.length > MAX_FRAME_DEPTH || this.#framesLeft-- <= 0;
    if (html !== undefined) {
      const own = { ...holder, url: isSameSite(base, holder.url) ? base : holder.url };
      return isTooNested ? '' : framed(skeletonOf(html, own.url, censor), own, above);
    }
    if (url === undefined) return '';
    const address = withoutFragment(url);
    const part =
      isTooNested || above.includes(address)
        ? this.#parts.noteTooNested(address)
        : await this.#parts.get(address, 'frame', holder);
    if (!part?.isPage || !this.#parts.spend(address, part.bytes.length)) {
      const shown = part?.contentType.startsWith('image/')
        ? `<img src="${escaped(part.asAddress)}">`
        : escaped(censor(url));
      return `<a href="${escaped(censor(url))}" target="_top">${shown}</a>`;
    }
    // Inside another site's page, a frame is lent no cookies.
    const inner = {
      ...holder,
      url: part.url,
      sandboxed: holder.sandboxed === true || !isSameSite(part.url, holder.url),
    };
    const page = readPage(part.bytes, { url: part.url, headers: { 'content-type': part.contentType } });
    return framed(new Skeleton(page, censor), inner, [...above, ...(part.url === address ? [] : [address])]);
  }

  async #symbols(url: string, { holder }: Frame): Promise<string> {
    const part = await this.#parts.get(url, 'other', holder);
    if (!part || !this.#parts.spend(url, part.bytes.length)) return '';
    const drawings = skeletonOf(new TextDecoder().decode(part.bytes), url)
      .fragments.unpack()
      .filter((fragment) => typeof fragment === 'string')
      .join('')
      .replace(/<\/?(html|head|body)>/g, '');
    return `<div style="position:absolute;width:0;height:0;overflow:hidden">${drawings}</div>`;
  }
}

function linkIn({ above: [own = '', ...inner], skeleton }: Frame, url: string): string {
  const isHere =
    inner.length === 0 &&
    url.charAt(own.length) === '#' &&
    url.startsWith(own) &&
    !/^[!/]/.test(url.charAt(own.length + 1));
  return escaped(skeleton.censor(isHere ? url.slice(own.length) : url));
}

const skeletonOf = (html: string, url: string, censor?: Censor): Skeleton =>
  new Skeleton(new Page(parseHtml(html), { url, headers: {} }), censor);
