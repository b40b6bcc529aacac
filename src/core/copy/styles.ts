// Writes a document's sheets anew, with their parts inside them or beside them.
import { MAX_IMPORT_DEPTH } from '../base/limits';
import type { SourcePage } from '../page/source-page';
import { isTracker } from '../page/trackers';
import { httpUrl } from '../url/address';
import { escaped, type Slot } from './fragments';
import type { Part } from './part';
import type { PartList } from './part-list';
import { sharedFile, type SharedFile } from './shared';
import type { Sheet, SheetRef } from './sheet';
import type { Usage } from './usage';

export interface Styled {
  parts: PartList;
  holder: SourcePage;
  encoding: string;
  usage: Usage;
  /** The way to the folder of shared files. With none, every part goes inside. */
  way: string | undefined;
  /** Only its parts are asked after. */
  isSurvey: boolean;
}

/** A shared sheet keeps what any page has needed, so that pages with different needs come to share one file. */
const onceNeeded = new WeakSet<SheetRef>();
/** The file that each sheet last gave, with the addresses in it. */
const lastFiles = new WeakMap<Sheet, { addresses: string; file: SharedFile }>();

/** What stands for a picture or a font. */
export async function partAddress(
  url: string,
  { parts, holder, way, isSurvey }: Styled,
  isOptional = false,
): Promise<string> {
  const part = await parts.get(url, 'other', holder, isOptional);
  if (!part || isSurvey || !parts.spend(url, part.bytes.length)) return 'data:,';
  const file = way === undefined ? undefined : await part.asFile;
  return (file ? parts.share(file, way ?? '') : part.asAddress) + (/#[\w.:()=,-]+$/.exec(url)?.[0] ?? '');
}

export class Styles {
  readonly #styled: Styled;

  constructor(styled: Styled) {
    this.#styled = styled;
  }

  /** Which fonts are in use shows only in all sheets together, so each is surveyed before any is written. */
  async survey(sheet: Sheet, base: string, depth = 0): Promise<void> {
    if (!this.#styled.usage.add(sheet)) return;
    for (const { is, address } of sheet.refs) {
      const url = is === 'import' && httpUrl(address, base)?.href;
      if (url) await this.surveyLinked(url, depth);
    }
  }

  async surveyLinked(url: string, depth = 0): Promise<void> {
    const part = await this.#part(url, depth);
    if (part) await this.survey(part.asSheet(this.#styled.encoding), part.url, depth + 1);
  }

  /** The element that takes the place of a sheet's link. */
  async linked({ url, media }: Slot & { is: 'sheet' }): Promise<string> {
    const condition = media === undefined ? '' : ` media="${escaped(media)}"`;
    if (this.#styled.way === undefined) return `<style${condition}>${asStyleText(await this.#inside(url, []))}</style>`;
    return `<link rel="stylesheet"${condition} href="${await this.#beside(url, [])}">`;
  }

  async own({ sheet, inAttribute }: Slot & { is: 'css' }, base: string): Promise<string> {
    const css = filled(sheet, await this.#addressesIn(sheet, base, []));
    return inAttribute ? escaped(css) : asStyleText(css);
  }

  #part(url: string, depth: number): Promise<Part | undefined> | undefined {
    const { parts, holder } = this.#styled;
    if (depth <= MAX_IMPORT_DEPTH) return parts.get(url, 'style', holder);
    return parts.has(url) ? undefined : parts.noteTooNested(url);
  }

  /** As in a browser, a sheet that imports itself gets nothing by it. */
  async #read(url: string, importers: string[]): Promise<{ sheet: Sheet; addresses: string[] } | undefined> {
    const { parts, encoding, isSurvey } = this.#styled;
    const part = importers.includes(url) ? undefined : await this.#part(url, importers.length);
    if (!part || !parts.spend(url, Math.max(part.bytes.length, 10_000))) return undefined;
    const sheet = part.asSheet(encoding);
    const addresses = await this.#addressesIn(sheet, part.url, [...importers, url]);
    return isSurvey || parts.wanted.length > 0 ? undefined : { sheet, addresses };
  }

  async #inside(url: string, importers: string[]): Promise<string> {
    const read = await this.#read(url, importers);
    return read ? filled(read.sheet, read.addresses) : '';
  }

  async #beside(url: string, importers: string[]): Promise<string> {
    const read = await this.#read(url, importers);
    if (!read) return '';
    const [last, addresses] = [lastFiles.get(read.sheet), read.addresses.join()];
    const written = (): Uint8Array =>
      new TextEncoder().encode(`@charset "utf-8";${withoutCharset(filled(read.sheet, read.addresses))}`);
    const file = last?.addresses === addresses ? last.file : await sharedFile(url, 'css', written());
    lastFiles.set(read.sheet, { addresses, file });
    return this.#styled.parts.share(file, this.#wayFrom(importers) ?? '');
  }

  /** A shared sheet lies among the files that it names. */
  #wayFrom(importers: string[]): string | undefined {
    const { way } = this.#styled;
    return way !== undefined && importers.length > 0 ? '' : way;
  }

  /** One for each of its refs. Empty for one that stays as it is. */
  async #addressesIn({ refs }: Sheet, base: string, importers: string[]): Promise<string[]> {
    const { usage, holder } = this.#styled;
    const way = this.#wayFrom(importers);
    const addresses = [];
    for (const ref of refs) {
      const [address, isNeeded] = [ref.address.trim(), usage.needs(ref)];
      if (way === '' && isNeeded) onceNeeded.add(ref);
      const isWanted = isNeeded || (way === '' && onceNeeded.has(ref));
      const url = address && isWanted ? httpUrl(address, base)?.href : undefined;
      if (/^(data:|#)/i.test(address)) addresses.push('');
      else if (!url || (ref.is !== 'import' && isTracker(url, holder.url))) addresses.push('data:,');
      else if (ref.is !== 'import')
        addresses.push(await partAddress(url, { ...this.#styled, way: ref.staysInside ? undefined : way }, !isNeeded));
      else
        addresses.push(
          way === undefined
            ? asImport(await this.#inside(url, importers))
            : (await this.#beside(url, importers)) || 'data:,',
        );
    }
    return addresses;
  }
}

function filled({ text, refs }: Sheet, addresses: string[]): string {
  let [css, at] = ['', 0];
  for (const [nth, { start, end }] of refs.entries()) {
    const address = addresses[nth];
    if (!address) continue;
    css += text.slice(at, start) + (/["']/.test(text.charAt(start)) ? `"${address}"` : `url("${address}")`);
    at = end;
  }
  return css + text.slice(at);
}

const withoutCharset = (css: string): string => css.replace(/^@charset "[^"]*";/, '');

/** Only these are escaped. In base64, each level of imports would add a third to all below it. */
const IN_IMPORT = ['%', '#', '"', '\\', '<', '\t', '\n', '\r', '\f'];
const asImport = (css: string): string =>
  `data:text/css;charset=utf-8,${IN_IMPORT.reduce((text, one) => text.replaceAll(one, encodeURIComponent(one)), withoutCharset(css))}`;

/** Nothing in a sheet may read as a tag. */
const asStyleText = (css: string): string => withoutCharset(css).replace(/<(?=\/|[a-z]+[\s/>])/gi, '\\3c ');
