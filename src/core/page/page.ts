// The one reading of a page, whether it came from bytes or from a tab.
import { httpUrl } from '../url/address';
import { Passages } from './passages';
import { readPolicy } from './policy';
import { relationsIn, type Relation } from './relations';
import type { Sighting } from './sighting';
import { Sightings, type Finding } from './sightings';
import { OUTERMOST, surroundingsIn, type Surroundings } from './surroundings';
import type { Attributes, Tag, Tree } from './tree';

/** A notice, a check or a viewer says less than this. */
const SLIGHT_CHARACTERS = 1000;
/** Nobody asks whether a page has more running text than this. */
const MOST_PROSE = 10_000;
/** A later refresh is a page that renews itself or ends a session, not one that leads on. */
const PROMPT_SECONDS = 10;
/** A reader with scripts sees nothing of these. What `noscript` holds leads to an apology or a tracker. */
const UNSEEN = new Set(['style', 'noscript', 'noframes', 'noembed', 'template']);

export interface Head {
  url: string;
  headers: Readonly<Attributes>;
}

export interface Form {
  action: string | undefined;
  isGet: boolean;
  /** Its hidden fields. */
  fields: [name: string, value: string][];
  /** Whether it has any field to fill in. */
  asks: boolean;
}

interface Reading extends Omit<Finding, 'resolve'> {
  encoding?: string;
  /** Only its start was read. */
  isCut?: boolean;
}

/** An open element. One whose text is not the page's own keeps it, until it is left. */
interface Level {
  tag: Tag;
  around: Surroundings;
  kept?: string;
}

/** What Mosey knows of a page. All addresses are absolute. */
export class Page {
  readonly url: string;
  readonly base: string;
  readonly encoding: string;
  title = '';
  /** The start of what it shows. */
  text = '';
  /** Its first main heading outside its menus. */
  heading = '';
  /** How many letters of running text it has, outside its menus, links and controls. */
  prose = 0;
  policy: string | undefined;
  refresh: string | undefined;
  hasPassword = false;
  hasScripts = false;
  /** It asks crawlers to follow none of its links. */
  isNofollow: boolean;
  /** It asks search engines to leave it out. */
  isNoindex: boolean;
  readonly passages = new Passages();
  /** The ids of its headings. */
  readonly anchors = new Set<string>();
  /** The first content of each meta tag, by its name in lower case. */
  readonly metas = new Map<string, string>();
  /** Those of its `Link` header and its `link` elements. */
  readonly relations: Relation[];
  /** The text of each of its JSON-LD blocks. */
  readonly linkedData: string[] = [];
  /** Every author that its citation tags name. */
  readonly authors: string[] = [];
  readonly forms: Form[] = [];
  readonly sightings: Sighting[];
  /** Those sightings that are links; pictures that are no decoration; and what its visible frames and embeds hold. */
  readonly links: Sighting[];
  readonly pictures: Sighting[];
  readonly frames: Sighting[];
  /** Whether any of its links lies outside its menus. */
  readonly hasContent: boolean;
  readonly #found: Sightings;
  readonly #isCut: boolean;
  readonly #resolved = new Map<string, string | undefined>();
  readonly #open: Level[] = [];
  #heading: { tag: Tag; text: string } | undefined;

  constructor(
    readonly tree: Tree,
    head: Head,
    { encoding = 'utf-8', isCut = false, ...finding }: Reading = {},
  ) {
    const { url, headers } = head;
    [this.url, this.encoding, this.#isCut] = [url, encoding, isCut];
    this.base = (tree.base !== undefined && httpUrl(tree.base, url)?.href) || url;
    this.policy = readPolicy(headers['referrer-policy']);
    this.refresh = this.#refreshTarget(headers.refresh);
    this.isNofollow = saysNofollow(headers['x-robots-tag']);
    this.isNoindex = saysNoindex(headers['x-robots-tag']);
    this.relations = relationsIn(head);
    this.#found = new Sightings({ ...finding, resolve: (address) => this.resolve(address) });
    tree.walk({ enter: (tag) => this.#enter(tag), text: (text) => this.#text(text), leave: () => this.#leave() });

    this.text = this.text.trim();
    this.sightings = this.#found.all;
    this.links = this.sightings.filter(({ kind }) => kind === 'link');
    this.hasContent = this.links.some(({ inMenu }) => !inMenu);
    this.pictures = this.sightings.filter(({ kind, isMinor }) => kind === 'image' && !isMinor);
    this.frames = this.sightings.filter(({ kind }) => kind === 'frame' || kind === 'document');
  }

  get isSlight(): boolean {
    return this.text.length < SLIGHT_CHARACTERS && !this.#isCut;
  }

  /** Whether `text` is all that it shows. */
  get isAllRead(): boolean {
    return this.text.length < 2 * SLIGHT_CHARACTERS;
  }

  /** The addresses that its head or its `Link` header relate to it in one way. */
  related(rel: string, type = /^/): string[] {
    return this.relations.flatMap((one) => (one.rel.includes(rel) && type.test(one.type ?? '') ? one.url : []));
  }

  /** An address as this page means it. */
  resolve(address: string | undefined): string | undefined {
    if (!address?.trim()) return undefined;
    // A manual's page has thousands of links to places in a few dozen others.
    const [, before = address, fragment = ''] = /^([^#\s]+)(#[\w.-]+)$/.exec(address) ?? [];
    if (!this.#resolved.has(before)) this.#resolved.set(before, httpUrl(before, this.base)?.href);
    const url = this.#resolved.get(before);
    return url && url + fragment;
  }

  #enter(tag: Tag): boolean {
    const { name, attributes } = tag;
    const isData = name === 'script' && /json|template/i.test(attributes.type ?? '');
    this.hasScripts ||= name === 'script' && !isData;
    const isUnseen = name === 'script' ? !isData : UNSEEN.has(name) && attributes.shadowrootmode === undefined;
    if (isUnseen) return false;

    const around = surroundingsIn(tag, this.#open.at(-1)?.around ?? OUTERMOST);
    this.#open.push({ tag, around, kept: isData || name === 'title' || name === 'iframe' ? '' : undefined });
    this.#found.enter(tag, around);
    this.text = joined(this.text, ' ');
    this.passages.pass(name);
    if (!around.inMenu && !around.inControl) this.passages.note(tag);
    if (name.length === 2 && /^h[1-6]$/.test(name)) this.#enterHeading(tag);
    else if (name === 'meta') this.#meta(attributes);
    else if (name === 'link') this.#relation(attributes);
    else if (name === 'form') this.#form(attributes);
    else if (name === 'input' || name === 'textarea' || name === 'select') this.#field(attributes);
    return true;
  }

  #enterHeading(tag: Tag): void {
    if (tag.name < 'h5') this.#heading ??= { tag, text: '' };
    if (tag.attributes.id) this.anchors.add(tag.attributes.id);
  }

  #text(text: string): void {
    const level = this.#open.at(-1);
    if (!level) return;
    if (level.kept !== undefined) return void (level.kept += text);
    const { inMenu, inControl } = level.around;
    this.text = joined(this.text, text);
    this.passages.add(text, inMenu || inControl);
    if (this.#heading) this.#heading.text = joined(this.#heading.text, text);
    if (this.prose < MOST_PROSE && !inMenu && !inControl && !this.#found.inLink) this.prose += proseIn(text);
    this.#found.text(text, level.tag, level.around);
  }

  #leave(): void {
    const level = this.#open.pop();
    if (!level) return;
    const { tag, around, kept } = level;
    this.#found.leave(tag);
    this.passages.pass(tag.name);
    if (tag === this.#heading?.tag) {
      // Without the sign of its permanent link.
      const words = this.#heading.text
        .trim()
        .slice(0, 100)
        .replace(/ ?[¶§🔗]$/u, '');
      [this.#found.heading, this.#heading] = [words, undefined];
      if (tag.name === 'h1' && !around.inMenu) this.heading ||= words;
    } else if (kept === undefined) return;
    else if (tag.name === 'title' && !around.inDrawing) this.title ||= joined('', kept).trim();
    else if (/ld\+json/i.test(tag.attributes.type ?? '')) this.linkedData.push(kept);
  }

  #relation({ href, rel = '', type }: Attributes): void {
    const url = this.resolve(href);
    if (url) this.relations.push({ url, rel: rel.toLowerCase().split(/\s+/), type });
  }

  #meta({ content = '', ...attributes }: Attributes): void {
    const key = (attributes.name ?? attributes.property ?? attributes['http-equiv'] ?? '').toLowerCase();
    if (content.trim() && !this.metas.has(key)) this.metas.set(key, content);
    if (/^(bepress_)?citation_author$|^eprints.creators_name$/.test(key)) this.authors.push(content);
    if (key === 'referrer') this.policy = readPolicy(content) ?? this.policy;
    if (key === 'refresh') this.refresh ??= this.#refreshTarget(content);
    if (key === 'robots') this.isNofollow ||= saysNofollow(content);
    if (key === 'robots') this.isNoindex ||= saysNoindex(content);
  }

  #form({ action, method = 'get' }: Attributes): void {
    this.forms.push({ action: this.resolve(action), isGet: /^get$/i.test(method), fields: [], asks: false });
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

/** `max-image-preview:none` is another matter. */
const saysNofollow = (directives = ''): boolean => /\bnofollow\b|(^|,) ?none\b/i.test(directives);

const saysNoindex = (directives = ''): boolean => /\bnoindex\b|(^|,) ?none\b/i.test(directives);

/** Adds to a text whose white space is folded, until there is enough of it. */
function joined(text: string, more: string): string {
  if (text.length > 2 * SLIGHT_CHARACTERS) return text;
  const folded = more.replace(/\s+/g, ' ').slice(0, 2 * SLIGHT_CHARACTERS);
  return text + (text === '' || text.endsWith(' ') ? folded.trimStart() : folded);
}

/** A sign of Chinese, Japanese or Korean says about as much as three letters. */
const proseIn = (text: string): number =>
  text.replace(/\s+/g, '').length + 2 * (text.match(/[\u3040-\ud7af]/g)?.length ?? 0);
