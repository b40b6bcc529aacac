import sniffEncoding from 'html-encoding-sniffer';
import { Parser } from 'htmlparser2';
import { httpUrl } from '../links/address';
import { readPolicy } from '../trust/referer';
import type { Hop } from './hop';

/** Some publishers put a megabyte of styles before their meta tags. */
const MOST_BYTES = 2 * 1024 * 1024;
/** A later refresh is a page that renews itself or ends a session, not one that leads on. */
const PROMPT_SECONDS = 10;

/** Reads a page as it arrives, for the file that it names and the links that it holds. */
export class PageReader {
  /** The file that it names, the surest way first. */
  citation: string | undefined;
  alternate: string | undefined;
  refresh: string | undefined;
  policy: string | undefined;
  title = '';
  readonly links: string[] = [];
  readonly #parser: Parser;
  readonly #charset: string | undefined;
  #decoder: TextDecoder | undefined;
  #base: string;
  #bytesLeft: number;
  #inside: 'title' | 'noscript' | undefined;
  #headEnded = false;

  /** `whole`: read all of it, however long, as a listing needs. */
  constructor({ url, headers }: Hop, whole: boolean) {
    this.#base = url;
    this.#bytesLeft = whole ? Infinity : MOST_BYTES;
    this.#charset = /charset="?([\w-]+)/i.exec(headers['content-type'] ?? '')?.[1];
    this.policy = readPolicy(headers['referrer-policy']);
    this.refresh = this.#refreshTarget(headers.refresh);
    this.#parser = new Parser({
      onopentag: (name, attributes) => this.#opened(name, attributes),
      ontext: (text) => (this.title += this.#inside === 'title' ? text : ''),
      onclosetag: (name) => {
        if (name === this.#inside) this.#inside = undefined;
        this.#headEnded ||= name === 'head';
      },
    });
  }

  /** Whether the rest of the page could not change where it leads. */
  get namesItsFile(): boolean {
    return this.citation !== undefined || (this.alternate !== undefined && this.#headEnded);
  }

  write(chunk: Uint8Array): void {
    this.#decoder ??= decoderFor(chunk, this.#charset);
    if (this.#bytesLeft > 0) this.#parser.write(this.#decoder.decode(chunk, { stream: true }));
    this.#bytesLeft -= chunk.length;
  }

  #opened(name: string, attributes: Record<string, string | undefined>): void {
    const { href, content, rel = '', type = '' } = attributes;
    if (name === 'title' || name === 'noscript') this.#inside ??= name;
    this.#headEnded ||= name === 'body';
    if (name === 'a') {
      const link = this.#resolve(href);
      if (link) this.links.push(link);
    } else if (name === 'base') this.#base = this.#resolve(href) ?? this.#base;
    else if (name === 'link' && /(^|\s)alternate(\s|$)/i.test(rel) && /^application\/pdf/i.test(type))
      this.alternate ??= this.#resolve(href);
    else if (name === 'meta') {
      const key = (attributes.name ?? attributes.property ?? attributes['http-equiv'] ?? '').toLowerCase();
      if (/^(bepress_)?citation_pdf_url$/.test(key)) this.citation ??= this.#resolve(content);
      if (key === 'referrer') this.policy = readPolicy(content) ?? this.policy;
      // One for browsers without scripts leads to an apology.
      if (key === 'refresh' && this.#inside !== 'noscript') this.refresh ??= this.#refreshTarget(content);
    }
  }

  #refreshTarget(content = ''): string | undefined {
    const [, seconds, target] = /^\s*(\d+)[\d.]*\s*[;,]\s*(?:url\s*=\s*)?(.*)$/is.exec(content) ?? [];
    return Number(seconds) <= PROMPT_SECONDS
      ? this.#resolve(target?.replace(/^(["'])(.*?)(\1.*)?$/s, '$2'))
      : undefined;
  }

  #resolve(address: string | undefined): string | undefined {
    return address?.trim() ? httpUrl(address, this.#base)?.href : undefined;
  }
}

function decoderFor(opening: Uint8Array, charset: string | undefined): TextDecoder {
  const encoding = sniffEncoding(opening, { transportLayerEncodingLabel: charset, defaultEncoding: 'UTF-8' });
  // Browsers have no decoder for the few encodings that go by this name.
  return new TextDecoder(encoding === 'replacement' ? undefined : encoding);
}
