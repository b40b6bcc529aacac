// Makes one file of a page and its parts. It never fetches: it says which parts it wants, and is run again with them.
import { MAX_COPY_BYTES, MAX_FRAME_DEPTH, MAX_IMPORT_DEPTH, MAX_LINK_LENGTH, MAX_PARTS } from '../base/limits';
import type { PartLink } from '../link/link';
import type { Lack, PartsReport } from '../link/parts-report';
import { withoutTokens } from '../page/incidentals';
import { Page } from '../page/page';
import { parseHtml, readPage } from '../page/parse';
import type { SourcePage } from '../page/source-page';
import { isTracker } from '../page/trackers';
import type { Attributes } from '../page/tree';
import { hostOf, httpUrl, withoutFragment } from '../url/address';
import { withoutSecrets, type Censor } from '../url/secrets';
import { siteOf } from '../url/site';
import { markFor } from './attribute-tests';
import { escaped, type PartSlot, type Slot } from './fragments';
import { dataAddress, Part } from './part';
import type { Sheet } from './sheet';
import { Skeleton } from './skeleton';
import { Usage } from './usage';

const POLICY =
  "default-src 'none'; img-src data:; font-src data:; style-src data: 'unsafe-inline'; frame-src data:; object-src data:; form-action 'none'; base-uri 'none'";
const PRELUDE = `<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${POLICY}"><meta http-equiv="x-dns-prefetch-control" content="off"><meta name="referrer" content="no-referrer">`;
const LACKS_KEPT = 20;
/** A page with scripts that says less than this and shows nothing is an empty shell. */
const SHELL_CHARACTERS = 80;

export interface Brief {
  /** The page, as its parts' requests are to know it. */
  holder: SourcePage;
  /** What came after the `#` of its tab's address, with that sign. */
  place?: string;
  fetchedAt: number;
  software: string;
  /** The page is to be replayed with its scripts, so it needs all that they may ask for, and these addresses too. */
  forReplay?: string[];
  /** Only its parts are asked after, and `html` is of no use. */
  isSurvey?: boolean;
  /** Undefined for a part that is still to be fetched. */
  lookUp(url: string): Promise<Part | Lack | undefined>;
  /** The way from this page to the copy of another, if there is one. */
  localPath?(url: string): string | undefined;
}

export interface Copy {
  /** Its doctype; what Mosey puts at the start of its head; and the rest. */
  html: [doctype: string, own: string, rest: string];
  /** Pages that share this are likely to show or hide the same. */
  likeness: number;
  needsScripts: boolean;
  parts: PartsReport;
  /** While there are any, the copy is not whole. */
  wanted: PartLink[];
}

/** One document of a page: itself or a frame. */
interface Frame {
  holder: SourcePage;
  encoding: string;
  usage: Usage;
  /** Its own address, and those of the frames around it. */
  above: string[];
  symbols: Set<string>;
  censor: Censor;
}

export async function copyPage(page: Skeleton, brief: Brief): Promise<Copy> {
  return new Copier(brief).copy(page);
}

/** What a page says and shows, without the references and times that differ with each visit. */
export const gistOf = ({ title, text, fragments }: Skeleton): string =>
  [
    title,
    withoutTokens(text).replace(/\s{2,}|[^\S ]/g, ' '),
    ...fragments.slots.flatMap((slot) => (slot.is === 'file' ? slot.url.replace(/\?.*/, withoutTokens) : [])),
  ].join('\n');

class Copier {
  readonly #brief: Brief;
  readonly #parts = new Map<string, Part | Lack | undefined>();
  readonly #wanted: PartLink[] = [];
  readonly #lacks = new Map<string, Lack>();
  #bytesLeft = MAX_COPY_BYTES;
  #framesLeft = MAX_PARTS;

  constructor(brief: Brief) {
    this.#brief = brief;
  }

  async copy(skeleton: Skeleton): Promise<Copy> {
    const { holder, fetchedAt, software, forReplay, place = '' } = this.#brief;
    const date = new Date(fetchedAt).toISOString();
    const source = escaped(withoutSecrets(holder.url + place));
    const note = `<!-- Copied by ${software} on ${date} from ${source} -->\n<meta name="dcterms.source" content="${source}"><meta name="dcterms.created" content="${date}">`;
    const { html, usage } = await this.#document(skeleton, holder, []);
    for (const url of forReplay ?? []) await this.#part(url, 'frame', holder);

    const showsParts = skeleton.fragments.slots.some((slot) => /file|frame/.test(slot.is) && !('isOptional' in slot));
    const isEmpty = !showsParts && skeleton.text.replace(/\s+/g, '').length < SHELL_CHARACTERS;
    const lacks = Array.from(this.#lacks, ([url, why]) => ({ url, why }));
    return {
      html: [skeleton.doctype, PRELUDE + note, html],
      likeness: usage.likeness,
      needsScripts: skeleton.hasScripts && isEmpty,
      parts: { total: this.#parts.size, missing: lacks.length, lacks: lacks.slice(0, LACKS_KEPT) },
      wanted: this.#wanted,
    };
  }

  async #document(skeleton: Skeleton, source: SourcePage, above: string[]): Promise<{ html: string; usage: Usage }> {
    const holder = { ...source, policy: skeleton.policy ?? source.policy };
    const usage = new Usage(skeleton, this.#brief.forReplay !== undefined);
    const frame: Frame = {
      holder,
      encoding: skeleton.encoding,
      usage,
      above: [...above, source.url],
      symbols: new Set(),
      censor: skeleton.censor,
    };
    // Which fonts are in use shows only in all its sheets together.
    for (const fragment of skeleton.fragments.slots) {
      if (fragment.is === 'css') await this.#survey(fragment.sheet, skeleton.base, frame, 0);
      if (fragment.is === 'sheet') await this.#surveyLinked(fragment.url, frame, 0);
    }

    const { tests } = usage;
    let html = '';
    for (const fragment of this.#brief.isSurvey ? skeleton.fragments.slots : skeleton.fragments.unpack()) {
      if (typeof fragment === 'string') html += fragment;
      else if (fragment.is === 'was')
        html += tests.length > 0 ? markFor(tests, JSON.parse(fragment.json) as Attributes) : '';
      else
        html +=
          fragment.is === 'link' ? this.#link(fragment.url, frame) : await this.#fill(fragment, skeleton.base, frame);
    }
    for (const url of frame.symbols) html += await this.#symbols(url, frame);
    if (this.#brief.forReplay) for (const url of skeleton.extras) await this.#part(url, 'other', holder, true);
    return { html, usage };
  }

  async #framed(skeleton: Skeleton, source: SourcePage, above: string[]): Promise<string> {
    return skeleton.doctype + PRELUDE + (await this.#document(skeleton, source, above)).html;
  }

  #link(url: string, { above, censor }: Frame): string {
    const [at, hash] = url.includes('#') ? [withoutFragment(url), url.slice(url.indexOf('#'))] : [url, ''];
    if (hash && at === above.at(-1) && above.length === 1) return escaped(censor(hash));
    const local = this.#brief.localPath?.(at);
    return escaped(local === undefined ? censor(url) : local + censor(hash));
  }

  async #fill(slot: PartSlot, base: string, frame: Frame): Promise<string> {
    switch (slot.is) {
      case 'file':
        return escaped(
          await this.#address(
            slot.url,
            slot.policy ? { ...frame, holder: { ...frame.holder, policy: slot.policy } } : frame,
            slot.isOptional,
          ),
        );
      case 'sheet':
        return asStyleText(await this.#linkedCss(slot.url, frame, []));
      case 'css': {
        const css = await this.#css(slot.sheet, base, frame, []);
        return slot.inAttribute ? escaped(css) : asStyleText(css);
      }
      case 'symbols':
        frame.symbols.add(slot.url);
        return '';
      case 'frame': {
        const html = await this.#frame(slot, base, frame);
        return slot.asAddress ? dataAddress('text/html', new TextEncoder().encode(html)) : escaped(html);
      }
    }
  }

  async #frame({ url, html }: Slot & { is: 'frame' }, base: string, { holder, above, censor }: Frame): Promise<string> {
    const isTooNested = above.length > MAX_FRAME_DEPTH || this.#framesLeft-- <= 0;
    if (html !== undefined) {
      const own = { ...holder, url: siteOf(hostOf(base)) === siteOf(hostOf(holder.url)) ? base : holder.url };
      return isTooNested ? '' : this.#framed(skeletonOf(html, own.url, censor), own, above);
    }
    if (url === undefined) return '';
    const address = withoutFragment(url);
    if (isTooNested || above.includes(address)) this.#lacks.set(address, 'tooNested');
    const part = this.#lacks.has(address) ? undefined : await this.#part(address, 'frame', holder);
    if (!this.#parts.has(address)) this.#parts.set(address, 'tooNested');
    if (!part?.isPage || !this.#spend(address, part.bytes.length)) {
      const shown = part?.contentType.startsWith('image/')
        ? `<img src="${escaped(part.asAddress)}">`
        : escaped(censor(url));
      return `<a href="${escaped(censor(url))}" target="_top">${shown}</a>`;
    }
    // Inside another site's page, a frame is lent no cookies.
    const sandboxed = holder.sandboxed === true || siteOf(hostOf(part.url)) !== siteOf(hostOf(holder.url));
    const inner = { ...holder, url: part.url, sandboxed };
    const page = readPage(part.bytes, { url: part.url, headers: { 'content-type': part.contentType } });
    return this.#framed(new Skeleton(page, censor), inner, [...above, ...(part.url === address ? [] : [address])]);
  }

  async #symbols(url: string, { holder }: Frame): Promise<string> {
    const part = await this.#part(url, 'other', holder);
    if (!part || !this.#spend(url, part.bytes.length)) return '';
    const drawings = skeletonOf(new TextDecoder().decode(part.bytes), url)
      .fragments.unpack()
      .filter((fragment) => typeof fragment === 'string')
      .join('')
      .replace(/<\/?(html|head|body)>/g, '');
    return `<div style="position:absolute;width:0;height:0;overflow:hidden">${drawings}</div>`;
  }

  async #surveyLinked(url: string, frame: Frame, depth: number): Promise<void> {
    const part = await this.#sheet(url, frame, depth);
    if (part) await this.#survey(part.asSheet(frame.encoding), part.url, frame, depth + 1);
  }

  async #survey(sheet: Sheet, base: string, frame: Frame, depth: number): Promise<void> {
    if (!frame.usage.add(sheet)) return;
    for (const { is, address } of sheet.refs) {
      const url = is === 'import' && httpUrl(address, base)?.href;
      if (url) await this.#surveyLinked(url, frame, depth);
    }
  }

  async #sheet(url: string, { holder }: Frame, depth: number): Promise<Part | undefined> {
    if (depth <= MAX_IMPORT_DEPTH) return this.#part(url, 'style', holder);
    if (!this.#parts.has(url)) this.#lacks.set(url, 'tooNested');
    if (!this.#parts.has(url)) this.#parts.set(url, 'tooNested');
    return undefined;
  }

  /** As in a browser, a sheet that imports itself gets nothing by it. */
  async #linkedCss(url: string, frame: Frame, importers: string[]): Promise<string> {
    const part = importers.includes(url) ? undefined : await this.#sheet(url, frame, importers.length);
    if (!part || !this.#spend(url, Math.max(part.bytes.length, 10_000))) return '';
    return this.#css(part.asSheet(frame.encoding), part.url, frame, [...importers, url]);
  }

  async #css({ text, refs }: Sheet, base: string, frame: Frame, importers: string[]): Promise<string> {
    let [css, at] = ['', 0];
    for (const ref of refs) {
      if (/^\s*(data:|#)/i.test(ref.address)) continue;
      const url = ref.address.trim() && frame.usage.needs(ref) ? httpUrl(ref.address, base)?.href : undefined;
      let address = 'data:,';
      if (url && ref.is === 'import') address = asImport(await this.#linkedCss(url, frame, importers));
      else if (url && !isTracker(url, frame.holder.url)) address = await this.#address(url, frame);
      css += text.slice(at, ref.start) + (/["']/.test(text.charAt(ref.start)) ? `"${address}"` : `url("${address}")`);
      at = ref.end;
    }
    return this.#brief.isSurvey ? '' : css + text.slice(at);
  }

  async #address(url: string, { holder }: Frame, isOptional = false): Promise<string> {
    const part = await this.#part(url, 'other', holder, isOptional);
    if (!part || this.#brief.isSurvey || !this.#spend(url, part.bytes.length)) return 'data:,';
    return part.asAddress + (/#[\w.:()=,-]+$/.exec(url)?.[0] ?? '');
  }

  #spend(url: string, bytes: number): boolean {
    if (bytes > this.#bytesLeft) this.#lacks.set(withoutFragment(url), 'tooLarge');
    else this.#bytesLeft -= bytes;
    return !this.#lacks.has(withoutFragment(url));
  }

  async #part(
    address: string,
    kind: PartLink['kind'],
    page: SourcePage,
    isOptional = false,
  ): Promise<Part | undefined> {
    const url = withoutFragment(address);
    if (!this.#parts.has(url)) {
      // Sheets come first and matter most, so they have room of their own.
      const isTooMany = this.#parts.size >= MAX_PARTS && (kind !== 'style' || this.#parts.size >= 2 * MAX_PARTS);
      const found = isTooMany ? 'tooMany' : url.length > MAX_LINK_LENGTH ? 'tooLarge' : await this.#brief.lookUp(url);
      if (typeof found === 'string' && isOptional) return undefined;
      this.#parts.set(url, found);
      if (found === undefined) this.#wanted.push({ role: 'part', kind, url, page });
      if (typeof found === 'string') this.#lacks.set(url, found);
    }
    const part = this.#parts.get(url);
    return part instanceof Part ? part : undefined;
  }
}

const skeletonOf = (html: string, url: string, censor?: Censor): Skeleton =>
  new Skeleton(new Page(parseHtml(html), { url, headers: {} }), censor);

const withoutCharset = (css: string): string => css.replace(/^@charset "[^"]*";/, '');

/** Only these are escaped. In base64, each level of imports would add a third to all below it. */
const IN_IMPORT = ['%', '#', '"', '\\', '<', '\t', '\n', '\r', '\f'];
const asImport = (css: string): string =>
  `data:text/css;charset=utf-8,${IN_IMPORT.reduce((text, one) => text.replaceAll(one, encodeURIComponent(one)), withoutCharset(css))}`;

/** Nothing in a sheet may read as a tag. */
const asStyleText = (css: string): string => withoutCharset(css).replace(/<(?=\/|[a-z]+[\s/>])/gi, '\\3c ');
