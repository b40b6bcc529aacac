import type { Hop } from '../http/hop';
import { readPolicy } from '../trust/referer';
import { httpUrl } from '../url/address';
import { decodePage } from './decode';
import { Outline, type Anchor } from './outline';
import { relationsIn, type Relation } from './relations';
import { isHidden, TagReader, type Attributes } from './tags';

/** Some publishers put a megabyte of styles before their meta tags. */
export const MOST_BYTES = 2 * 1024 * 1024;
/** A notice, a check or a viewer says less than this. */
const SLIGHT_CHARACTERS = 1000;
/** A later refresh is a page that renews itself or ends a session, not one that leads on. */
const PROMPT_SECONDS = 10;
/** Elements whose contents a reader with scripts does not see in the page. */
const UNSEEN = /^(title|script|style|noscript|template)$/;
const CONTROL = /^(select|button|label|textarea)$/;
/** Nothing is noted of these, and most tags are one. */
const COMMONEST = new Set('span p tr em strong code b br'.split(' '));

export interface Form {
  action: string | undefined;
  isGet: boolean;
  /** Its hidden fields. */
  fields: [name: string, value: string][];
  /** Whether it has any field to fill in. */
  asks: boolean;
}

/** What Mosey notes of a page, as it arrives. All addresses are absolute. */
export class Page {
  title = '';
  /** The start of what it shows. */
  text = '';
  /** Its first main heading outside its menus. */
  heading = '';
  /** How many letters of running text it has, outside its menus, links and controls. */
  prose = 0;
  encoding = 'utf-8';
  policy: string | undefined;
  refresh: string | undefined;
  hasPassword = false;
  /** The first content of each meta tag, by its name in lower case. */
  readonly metas = new Map<string, string>();
  readonly outline = new Outline((address) => this.resolve(address));
  /** Its `link` elements. */
  readonly relations: Relation[] = [];
  /** The text of each of its JSON-LD blocks. */
  readonly linkedData: string[] = [];
  /** Every author that its citation tags name. */
  readonly authors: string[] = [];
  /** The links outside its menus that have a `download` attribute. */
  readonly downloads = new Set<string>();
  /** What its visible frames, embeds and objects hold, and the type that each states. */
  readonly frames = new Map<string, string | undefined>();
  /** Its pictures and media. */
  readonly sources = new Set<string>();
  readonly forms: Form[] = [];
  #base: string;
  readonly #isCut: boolean;
  #inside: string | undefined;
  #titles = 0;
  #inLinkedData = false;
  #inHeading = false;
  #inControl = false;

  /** `isCut`: these bytes are only its start. */
  constructor({ url, headers }: Hop, bytes: Uint8Array, isCut = false) {
    const { text, encoding } = decodePage(bytes, headers['content-type']);
    this.#base = url;
    this.#isCut = isCut;
    this.encoding = encoding;
    this.policy = readPolicy(headers['referrer-policy']);
    this.refresh = this.#refreshTarget(headers.refresh);
    this.relations.push(...relationsIn({ url, headers }));
    new TagReader({
      open: (name, attributes) => this.#opened(name, attributes),
      text: (text) => this.#said(text),
      close: (name) => {
        if (COMMONEST.has(name)) return;
        if (name === this.#inside) this.#inside = undefined;
        if (CONTROL.test(name)) this.#inControl = false;
        if (name === 'h1') this.#inHeading = false;
        this.outline.close(name);
      },
    })
      .write(text)
      .end();
    this.text = this.text.trim();
  }

  get anchors(): Anchor[] {
    return this.outline.anchors;
  }

  /** The addresses that its head or its `Link` header relate to it in one way. */
  related(rel: string, type = /^/): string[] {
    return this.relations.flatMap((one) => (one.rel.includes(rel) && type.test(one.type ?? '') ? one.url : []));
  }

  get isSlight(): boolean {
    return this.text.length < SLIGHT_CHARACTERS && !this.#isCut;
  }

  /** Whether `text` is all that it shows. */
  get isAllRead(): boolean {
    return this.text.length < 2 * SLIGHT_CHARACTERS;
  }

  /** An address as this page means it. */
  resolve(address: string | undefined): string | undefined {
    return address?.trim() ? httpUrl(address, this.#base)?.href : undefined;
  }

  #said(text: string): void {
    // Drawings in the body have titles too.
    if (this.#inside === 'title' && this.#titles === 1) this.title = joined(this.title, text);
    else if (!this.#inside) this.text = joined(this.text, text);
    if (this.#inHeading && !this.#inside) this.heading = joined(this.heading, text);
    if (!this.#inside && !this.outline.inMenu && !this.outline.inLink && !this.#inControl) this.prose += proseIn(text);
    if (!this.#inside) this.outline.text(text);
    else if (this.#inLinkedData) this.linkedData.push((this.linkedData.pop() ?? '') + text);
  }

  #opened(name: string, attributes: Attributes): void {
    const { href, src, rel = '', type } = attributes;
    // What is meant for browsers without scripts leads to an apology or a tracker.
    if (this.#inside) return;
    if (COMMONEST.has(name)) return this.#said(' ');
    if (name === 'title') this.#titles++;
    this.#inControl ||= CONTROL.test(name);
    if (UNSEEN.test(name)) this.#inside = name;
    this.#inLinkedData = name === 'script' && /ld\+json/i.test(type ?? '');
    if (this.#inLinkedData) this.linkedData.push('');
    this.outline.open(name, attributes);
    if (name === 'h1') this.#inHeading = this.heading.trim() === '' && !this.outline.inMenu;
    const related = name === 'link' && this.resolve(href);
    if (related) this.relations.push({ url: related, rel: rel.toLowerCase().split(/\s+/), type });
    this.#said(this.#inside ? '' : ' ');

    if (name === 'a') {
      const link = 'download' in attributes && !this.outline.inMenu && this.resolve(href);
      if (link) this.downloads.add(link);
    } else if (name === 'meta') this.#meta(attributes);
    else if (name === 'base') this.#base = this.resolve(href) ?? this.#base;
    else if (/^(i?frame|embed|object)$/.test(name)) {
      const held = this.resolve(src ?? attributes.data);
      if (held && !isHidden(attributes)) this.frames.set(held, type ?? this.frames.get(held));
    } else if (/^(img|video|audio|source)$/.test(name)) {
      if (this.isSlight) this.sources.add(attributes['data-src'] ?? src ?? '');
    } else if (name === 'form') {
      const { action, method = 'get' } = attributes;
      this.forms.push({ action: this.resolve(action), isGet: /^get$/i.test(method), fields: [], asks: false });
    } else if (/^(input|textarea|select)$/.test(name)) this.#field(attributes);
  }

  #meta({ content = '', ...attributes }: Attributes): void {
    const key = (attributes.name ?? attributes.property ?? attributes['http-equiv'] ?? '').toLowerCase();
    if (content.trim() && !this.metas.has(key)) this.metas.set(key, content);
    if (/^(bepress_)?citation_author$|^eprints.creators_name$/.test(key)) this.authors.push(content);
    if (key === 'referrer') this.policy = readPolicy(content) ?? this.policy;
    if (key === 'refresh') this.refresh ??= this.#refreshTarget(content);
  }

  #field({ type = '', name, value = '' }: Attributes): void {
    const form = this.forms.at(-1);
    this.hasPassword ||= /^password$/i.test(type);
    if (name && /^hidden$/i.test(type)) form?.fields.push([name, value]);
    else if (form && !/^(hidden|submit|button|image)$/i.test(type)) form.asks = true;
  }

  #refreshTarget(content = ''): string | undefined {
    const [, seconds, target] = /^\s*(\d+)(?:\.[\d.]*)?\s*[;,]\s*(?:url\s*=\s*)?(.*)$/is.exec(content) ?? [];
    return Number(seconds) <= PROMPT_SECONDS ? this.resolve(target?.replace(/^(["'])(.*?)(\1.*)?$/s, '$2')) : undefined;
  }
}

/** Adds to a text whose white space is folded, until there is enough of it. */
function joined(text: string, more: string): string {
  if (text.length > 2 * SLIGHT_CHARACTERS) return text;
  const folded = more.replace(/\s+/g, ' ').slice(0, 2 * SLIGHT_CHARACTERS);
  return text + (text === '' || text.endsWith(' ') ? folded.trimStart() : folded);
}

/** A sign of Chinese, Japanese or Korean says about as much as three letters. */
const proseIn = (text: string): number =>
  text.replace(/\s+/g, '').length + 2 * (text.match(/[\u3040-\ud7af]/g)?.length ?? 0);
