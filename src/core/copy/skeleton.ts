// Writes a page anew from its tags, without all that could run or reach out, and with a slot for each thing it names.
import { hashOf } from '../base/hash';
import { MAX_TEXT_CHARACTERS } from '../base/limits';
import { gistOf, lastingAddress, type Gist } from '../page/gist';
import { Page } from '../page/page';
import { lazyAddresses, shownBy } from '../page/pictures';
import { policyIn } from '../page/policy';
import { isSecretField } from '../page/secret-fields';
import { readSrcset } from '../page/srcset';
import { isTracker } from '../page/trackers';
import { isHidden, VOID, type Attributes, type Tag } from '../page/tree';
import { withoutFragment } from '../url/address';
import { censorFor, type Censor } from '../url/secrets';
import { REWRITTEN_ATTRIBUTE } from './attribute-tests';
import { escaped, PackedFragments, tag, type Fragment, type PartSlot, type Slot } from './fragments';
import { readSheet } from './sheet';
import { walkWithScripts } from './with-scripts';

/** These go with all that they hold. In the body an empty element takes their place, as selectors count siblings. */
const DROPPED = /^(script|noembed|noframes|link|meta|base|param|track)$/;
/** These go, and what they hold stays. */
const isUnwrapped = (name: string): boolean => /^(noscript|portal|fencedframe)$|[^\w:.-]/.test(name);
const KEEPS_SPACE = new Set(['pre', 'textarea', 'listing', 'xmp', 'plaintext']);
const RENAMED: Record<string, string | undefined> = { xmp: 'pre', plaintext: 'pre' };
const DROPPED_ATTRIBUTE =
  /^(on.*|ping|nonce|integrity|crossorigin|loading|manifest|formaction|action|inert|data-mosey-shown|srcset|imagesrcset|lowsrc|dynsrc|xml:base|.*[^\w:.-].*)$/s;
/** Nearly all of a page's tags are these, with these attributes, and are written without more thought. */
const PLAIN = new Set(
  'span div p li ul ol td tr th em strong code pre b i br dd dt dl h1 h2 h3 h4 section table small sup'.split(' '),
);
const PLAIN_ATTRIBUTES = new Set(['class', 'id', 'title', 'role', 'colspan', 'align', 'lang']);
/** A drawing can name another file in these. An element that has a use for its address is given it anew. */
const reachesOut = (key: string, value = ''): boolean =>
  /^(xlink:)?href$/.test(key)
    ? !value.startsWith('#')
    : key === 'attributename'
      ? /href/i.test(value)
      : /^(fill|stroke|filter|mask|clip-path|cursor|marker.*|from|to|by|values)$/.test(key) &&
        /\\|image-set|url\((?!["']?#)/i.test(value);
const MAY_HIDE = /none|hidden|opacity|fixed|height: ?0/i;
/** Past this, an attribute is a picture written out. */
const TESTED_CHARACTERS = 2000;
/** A link with no address would not look like one. */
const NOWHERE = '#_';
const LAZY_CLASS = /(^|\s)(lazyload|lazy|lozad)(?=\s|$)/;

/** A page as it will be copied. */
export class Skeleton {
  readonly fragments: PackedFragments;
  /** Its classes (`.a`), ids (`#a`) and data attributes (`[data-a`), in lower case. */
  readonly names = new Set<string>();
  /** What stands for each element that an attribute of its own may hide. */
  readonly hiders = new Set<string>();
  /** What only its scripts, or another screen, would ask for. */
  readonly extras = new Set<string>();
  readonly gist: Gist;
  /** A line for each passage. */
  readonly mainText: string;
  /** The addresses of the pictures in its menus. */
  readonly furniture: Set<string>;
  readonly doctype: string;
  readonly url: string;
  readonly base: string;
  readonly encoding: string;
  readonly policy: string | undefined;
  readonly title: string;
  readonly hasScripts: boolean;
  /** Let go once it is written, as its tree is ten times the size. */
  #page: Page | undefined;
  readonly #fragments: Fragment[] = [];
  readonly #said: Uint8Array;
  readonly #texts: string[] = [];
  readonly #classLists = new Set<string>();
  readonly #written: string[] = [];
  /** The text of the open `style`, `title` or the like, which is written once it is whole. */
  #inside: { text: string } | undefined;
  /** It is still to be seen whether the text starts with a line break, which a parser drops. */
  #startsText = false;
  /** The open audio or video element, whose address may come with a child. */
  #media: { url: string } | undefined;
  readonly #players: { url: string }[] = [];
  /** What is to write the last attributes of the tag at hand. */
  #last: Slot | undefined;
  #inBody = false;
  #inNoscript = false;
  #lastPicture: (string | undefined)[] = [];

  /** `censor` takes out the secrets of the addresses that led to the page. */
  constructor(
    page: Page,
    readonly censor: Censor = censorFor([page.url]),
  ) {
    ({
      url: this.url,
      base: this.base,
      encoding: this.encoding,
      policy: this.policy,
      title: this.title,
      hasScripts: this.hasScripts,
    } = page);
    this.#page = page;
    this.gist = gistOf(page);
    const { main, aside } = page.passages;
    this.mainText = censor((main.length > 0 ? main : aside).join('\n').slice(0, MAX_TEXT_CHARACTERS));
    this.furniture = new Set(
      page.sightings.flatMap(({ kind, inMenu, url }) => (kind === 'image' && inMenu ? url : [])),
    );
    this.doctype = page.tree.doctype;
    walkWithScripts(page, {
      enter: (tag) => this.#enter(tag),
      text: (text) => this.#text(text),
      leave: (tag) => this.#leave(tag),
    });
    this.#writePlayerLinks();
    // Nothing may lead on by itself, so its reader gets a link.
    if (page.refresh && withoutFragment(page.refresh) !== page.url)
      this.#write(
        '<p>',
        ...tag('a', { href: { is: 'link', url: page.refresh } }),
        escaped(censor(page.refresh)),
        '</a></p>',
      );
    this.#endText();
    this.#page = undefined;
    this.fragments = new PackedFragments(this.#fragments.splice(0));
    this.#said = new TextEncoder().encode(this.#texts.splice(0).join(''));
    this.#classLists.clear();
  }

  /** The addresses of the pictures and frames in its main text. */
  get shown(): string[] {
    const isContent = (slot: PartSlot): boolean => slot.is === 'frame' || (slot.is === 'file' && !slot.isOptional);
    const urls = this.fragments.slots.flatMap((slot) => (isContent(slot) && 'url' in slot && slot.url) || []);
    return urls.filter((url) => !this.furniture.has(url));
  }

  /** Stands for those, and for what its frames have written into them. */
  get shownNames(): number {
    const written = this.fragments.slots.flatMap((slot) => (slot.is === 'frame' && slot.html) || []);
    return hashOf([...this.shown.map(lastingAddress), ...written].join());
  }

  /** What it shows. */
  get text(): string {
    return new TextDecoder().decode(this.#said);
  }

  #endText(): void {
    this.#fragments.push(this.#written.splice(0).join(''));
  }

  #write(...fragments: Fragment[]): void {
    for (const fragment of fragments) {
      if (typeof fragment === 'string') this.#written.push(fragment);
      else {
        this.#endText();
        this.#fragments.push(fragment);
      }
    }
  }

  #text(given: string): void {
    if (this.#inside) return void (this.#inside.text += given);
    const text = this.censor(given);
    this.#written.push(this.#startsText && text.startsWith('\n') ? `\n${escaped(text)}` : escaped(text));
    this.#startsText = false;
    if (!this.#inNoscript) this.#texts.push(text);
  }

  #enter({ name, attributes: given }: Tag): boolean {
    if (this.#inside) return false;
    this.#startsText = KEEPS_SPACE.has(name);
    if (given.class && !this.#classLists.has(given.class)) {
      this.#classLists.add(given.class);
      for (const one of given.class.toLowerCase().split(/\s+/)) this.names.add(`.${one}`);
    }
    if (given.id) this.names.add(`#${given.id.toLowerCase()}`);
    if (PLAIN.has(name) && this.#wrotePlain(name, given)) return true;
    if (name === 'script') this.#extra(given.src);
    // A menu in a frame says here where its links open.
    if (name === 'base' && given.target) this.#write(...tag('base', { target: given.target }));
    const isReplaced = (name === 'link' && this.#link(given)) || (name === 'meta' && this.#meta(given));
    const isDropped = DROPPED.test(name);
    if (this.#inBody && !this.#inNoscript && !isReplaced && (isDropped || name === 'noscript'))
      this.#write('<template></template>');
    if (isDropped) return false;
    this.#inBody ||= name === 'body';
    if (name === 'noscript') this.#inNoscript = true;
    if (/^(style|title|iframe|textarea)$/.test(name)) this.#inside = { text: '' };
    if (isUnwrapped(name)) return true;

    const attributes: Record<string, Fragment | Fragment[] | undefined> = {};
    let was: Attributes | undefined;
    for (const key in given) {
      if (!DROPPED_ATTRIBUTE.test(key) && name !== 'applet' && !reachesOut(key, given[key]))
        attributes[key] = this.censor(given[key] ?? '');
      if (REWRITTEN_ATTRIBUTE.test(key)) was = { ...was, [key]: given[key]?.slice(0, TESTED_CHARACTERS) };
      else if (key.startsWith('data-')) this.names.add(`[${key}`);
    }
    // An applet is nothing to a browser but a bound for its parser, which a snapshot needs.
    if (name === 'applet') attributes.style = 'display:contents';
    if (given.hidden !== undefined || MAY_HIDE.test(given.style ?? ''))
      this.hiders.add([name, given.id, given.class, given.style].join());
    if (given.style && /url\(|font|image-set|\\/i.test(given.style))
      attributes.style = { is: 'css', sheet: readSheet(given.style), inAttribute: true };
    if (given.background) attributes.background = this.#file(given.background);
    if (!this.#rewrite(name, given, attributes)) return false;
    this.#write(...tag(RENAMED[name] ?? name, attributes, was, this.#last));
    this.#last = undefined;
    return true;
  }

  #wrotePlain(name: string, given: Attributes): boolean {
    let written = `<${name}`;
    for (const key in given) {
      if (!PLAIN_ATTRIBUTES.has(key)) return false;
      written += ` ${key}="${escaped(this.censor(given[key] ?? ''))}"`;
    }
    this.#written.push(`${written}>`);
    return true;
  }

  /** Gives an element's addresses their slots. False if it is to be left out. */
  #rewrite(name: string, given: Attributes, attributes: Record<string, Fragment | Fragment[] | undefined>): boolean {
    const { src } = given;
    const hrefName = 'href' in given ? 'href' : 'xlink:href';
    const href = given[hrefName];
    switch (name) {
      case 'a':
      case 'area':
        attributes['xlink:href'] = undefined;
        if (href !== undefined) attributes.href = this.#target(href);
        return true;
      case 'source':
        if (!this.#media) return src === undefined && this.#picture(given, attributes, 'srcset');
        this.#play(src ?? given['data-src']);
        attributes.src = undefined;
        return true;
      case 'img':
        return this.#picture(given, attributes, 'src');
      case 'input':
        if (src) attributes.src = this.#file(src, given);
        if (isSecretField(given, given.value ?? '')) attributes.value = undefined;
        return true;
      case 'image':
      case 'feimage':
        attributes[hrefName] = href?.startsWith('#') ? href : this.#file(href ?? src);
        return true;
      case 'use': {
        const [address, id] = href?.split('#') ?? [];
        const url = address ? this.#resolve(address) : undefined;
        if (url) this.#write({ is: 'symbols', url });
        attributes[hrefName] = `#${id ?? ''}`;
        return true;
      }
      case 'video':
      case 'audio':
        this.#media = { url: '' };
        this.#play(src ?? given['data-src']);
        Object.assign(attributes, {
          src: undefined,
          autoplay: undefined,
          // Its own buttons were a script's.
          controls: given.autoplay === undefined ? '' : given.controls,
          poster: given.poster && this.#file(given.poster),
        });
        attributes.style = [attributes.style ?? '', `;anchor-name:--mosey-${this.#players.push(this.#media)}`].flat();
        return true;
      case 'iframe':
      case 'frame': {
        const url = isHidden(given) ? undefined : this.#part(given['data-src'] ?? src, given);
        this.#last = { is: 'frame', url, html: given.srcdoc, asAddress: name === 'frame' };
        Object.assign(attributes, { src: undefined, srcdoc: undefined });
        return true;
      }
      case 'object':
      case 'embed':
        // As a file of its own, a drawing in one of these would run its scripts.
        Object.assign(attributes, { data: undefined, src: undefined, codebase: undefined });
        attributes[name === 'object' ? 'data' : 'src'] = this.#file(given.data ?? src, given, true);
        return true;
      default: {
        const lazy = given['data-bg'] ?? given['data-background-image'] ?? given['data-background'];
        if (lazy && lazyAddresses({ lazy }).length > 0)
          attributes.style = {
            is: 'css',
            sheet: readSheet(`${given.style ?? ''};background-image:url(${JSON.stringify(lazy)})`),
            inAttribute: true,
          };
        return true;
      }
    }
  }

  #play(address: string | undefined): void {
    const url = this.#resolve(address);
    if (!url || !this.#media) return;
    this.#media.url ||= url;
    this.#last = { is: 'media', url, beside: ` src="${escaped(url)}"`, otherwise: '' };
  }

  /** A link lies over each player that has no file, and is written apart from it so that the player keeps its parent. */
  #writePlayerLinks(): void {
    for (const [nth, { url }] of this.#players.entries()) {
      const style = `all:unset;cursor:pointer;position:absolute;z-index:1;position-anchor:--mosey-${nth + 1};inset:anchor(inside,50%)`;
      const href = escaped(this.censor(url));
      if (url)
        this.#write({
          is: 'media',
          url,
          beside: '',
          otherwise: `<a href="${href}" style="${style}" aria-label="${href}"></a>`,
        });
    }
  }

  #picture(
    given: Attributes,
    attributes: Record<string, Fragment | Fragment[] | undefined>,
    holder: 'src' | 'srcset',
  ): boolean {
    const { address, descriptor } = shownBy(given);
    const url = this.#resolve(address);
    // A lazy picture has a twin for readers without scripts.
    if (
      this.#inNoscript &&
      [url, this.#resolve(given.src)].some((one) => one !== undefined && this.#lastPicture.includes(one))
    )
      return false;
    this.#lastPicture = [url, ...lazyAddresses(given).map((one) => this.#resolve(one))];
    for (const other of [given.src, ...readSrcset(given.srcset ?? '').map((one) => one.address)])
      this.#extra(other, given);
    const file = this.#file(address, given);
    // The descriptor decides how large it is drawn.
    Object.assign(
      attributes,
      descriptor && descriptor !== '1x' ? { src: undefined, srcset: [file, ` ${descriptor}`] } : { [holder]: file },
    );
    if (given.class) attributes.class = given.class.replace(LAZY_CLASS, '$1lazyloaded loaded');
    if (given.class !== attributes.class) for (const one of ['.lazyloaded', '.loaded']) this.names.add(one);
    return true;
  }

  /** Whether it is a sheet, which keeps its place. */
  #link(given: Attributes): boolean {
    const { rel = '', href, media, as, disabled } = given;
    const has = (word: string): boolean => rel.toLowerCase().split(/\s+/).includes(word);
    const url = this.#part(href);
    // A preloaded sheet, or one for print, is often switched on by a script.
    const isSheet = has('stylesheet') || (has('preload') && as === 'style' && 'onload' in given);
    if (isSheet && !has('alternate') && disabled === undefined) {
      if (url) this.#write({ is: 'sheet', url, media: 'onload' in given ? undefined : media });
      else if (href?.startsWith('data:')) this.#write(...tag('link', { rel, href, media }));
    } else if (has('icon') && !this.names.has('icon')) {
      this.names.add('icon');
      this.#write(
        ...tag('link', { rel: 'icon', href: url ? { is: 'file', url, isOptional: true } : this.#file(href) }),
      );
    } else if (isSheet || has('preload') || has('modulepreload')) this.#extra(href);
    return isSheet;
  }

  /** Whether it is kept. */
  #meta({ name, property, itemprop, content }: Attributes): boolean {
    if (/token|csrf|nonce|^referrer$/i.test(name ?? '') || !(name ?? property ?? itemprop)) return false;
    this.#write(...tag('meta', { name, property, itemprop, content: content && this.censor(content) }));
    return true;
  }

  #leave({ name, attributes }: Tag): void {
    this.#startsText = name === 'textarea';
    if (VOID.has(name)) return;
    if (PLAIN.has(name)) return void this.#written.push(`</${name}>`);
    const text = this.#inside?.text ?? '';
    this.#inside = undefined;
    if (name === 'noscript') this.#inNoscript = false;
    if (isUnwrapped(name)) return;
    // A page that has its content without scripts may still hide it from such readers.
    const hidesAll = this.#inNoscript && /display\s*:\s*none/i.test(text);
    if (name === 'style' && !hidesAll)
      this.#write({ is: 'css', sheet: readSheet(text.replace(/<!\[CDATA\[|\]\]>/g, '')) });
    if (name === 'title') this.#write(escaped(this.censor(text)));
    if (name === 'textarea' && !isSecretField(attributes, text)) this.#text(text);
    this.#startsText = false;
    this.#write(`</${RENAMED[name] ?? name}>`);
    if (name === 'video' || name === 'audio') this.#media = undefined;
  }

  #resolve(address: string | undefined): string | undefined {
    return this.#page?.resolve(address);
  }

  #part(address: string | undefined, attributes?: Attributes): string | undefined {
    const url = this.#resolve(address);
    return url && !isTracker(url, this.url, attributes) ? url : undefined;
  }

  #extra(address: string | undefined, attributes?: Attributes): void {
    const url = this.#part(address, attributes);
    if (url) this.extras.add(url);
  }

  #file(address: string | undefined, attributes?: Attributes, staysInside?: boolean): Fragment {
    const url = this.#part(address, attributes);
    return url
      ? { is: 'file', url, policy: attributes && policyIn(attributes), staysInside }
      : /^\s*data:(image|font)\//i.test(address ?? '')
        ? (address ?? '')
        : 'data:,';
  }

  #target(href: string): Fragment {
    if (/^#(?![!/])/.test(href) && this.base === this.url) return href;
    const known = this.#page?.resolve(href);
    if (known) return { is: 'link', url: known };
    const url = URL.parse(href, this.base);
    if (!url || /^(javascript|vbscript|data|blob|file):$/.test(url.protocol)) return NOWHERE;
    return url.protocol.startsWith('http') ? { is: 'link', url: url.href } : this.censor(url.href);
  }
}
