// A page's links and pictures, and whether each is in its content.
import { isDecoration, largestOffer, lazyAddresses } from './pictures';
import type { Attributes } from './tags';

export interface Anchor {
  url: string;
  text: string;
  rel: string;
  attributes: Attributes;
  /** The classes of the list item around it, and all that an icon inside it says. */
  hints: string;
  inMenu: boolean;
  /** The start of the text that follows it, where a listing has a file's date and size. */
  after: string;
  /** The first picture inside it that is no decoration. */
  picture?: Picture;
}

export interface Picture {
  /** The largest that its element offers. */
  url: string;
  alt: string;
  /** As the page states it, or 0. */
  width: number;
  inMenu: boolean;
  anchor?: Anchor;
}

const MENU_TAG = /^(nav|aside|footer|header)$/;
const MENU_NAME = /^(menu|nav|navbar|navigation|sidebar|header|footer|banner|contentinfo|breadcrumbs?)$/i;
const HOLDER = /^(div|ul|table|td|section)$/;

export class Outline {
  readonly anchors: Anchor[] = [];
  readonly pictures: Picture[] = [];
  readonly #resolve: (address: string | undefined) => string | undefined;
  /** The outermost open menu, and how many elements of its name are open inside it. */
  #menu: { name: string; depth: number } | undefined;
  #articles = 0;
  #anchor: Anchor | undefined;
  #itemClasses = '';
  #sources: Attributes[] = [];

  constructor(resolve: (address: string | undefined) => string | undefined) {
    this.#resolve = resolve;
  }

  get inMenu(): boolean {
    return this.#menu !== undefined;
  }

  get inLink(): boolean {
    return this.#anchor !== undefined;
  }

  open(name: string, attributes: Attributes): void {
    // A menu that was never closed ends where the content begins.
    if (name === 'main') this.#menu = undefined;
    if (this.#menu) this.#menu.depth += Number(name === this.#menu.name);
    else if (this.#isMenu(name, attributes)) this.#menu = { name, depth: 1 };
    const { inMenu } = this;
    const background = this.#anchor && /url\(\s*['"]?([^'")]+)/.exec(attributes.style ?? '')?.[1];
    if (background) this.#image({ src: background });
    if (name === 'main' || name === 'article') this.#articles++;
    else if (name === 'li') this.#itemClasses = attributes.class ?? '';
    else if (name === 'source') this.#sources.push(attributes);
    else if (name === 'img') this.#image(attributes);
    else if (name === 'a' || name === 'area') {
      // A lightbox keeps its picture in an attribute of its own.
      const [lightbox] = /^(#|javascript:|$)/.test(attributes.href ?? '') ? lazyAddresses(attributes) : [];
      const url = this.#resolve(lightbox ?? attributes.href);
      this.#anchor =
        url === undefined
          ? undefined
          : { url, text: '', rel: attributes.rel ?? '', attributes, hints: this.#itemClasses, inMenu, after: '' };
      if (this.#anchor) this.anchors.push(this.#anchor);
    } else if (this.#anchor && name === 'i') this.#anchor.hints += ` ${attributes.class ?? ''}`;
  }

  close(name: string): void {
    if (name === 'a') this.#anchor = undefined;
    else if (name === 'li') this.#itemClasses = '';
    else if (name === 'main' || name === 'article') this.#articles--;
    if (name === this.#menu?.name && --this.#menu.depth === 0) this.#menu = undefined;
  }

  text(text: string): void {
    if (this.#anchor && this.#anchor.text.length < 200) this.#anchor.text += text;
    const last = this.#anchor ? undefined : this.anchors.at(-1);
    if (last && last.after.length < 200) last.after += text;
  }

  #isMenu(name: string, { id = '', role = '', class: classes = '' }: Attributes): boolean {
    if (MENU_TAG.test(name)) return this.#articles <= 0 || name === 'nav';
    const words = [id, role, ...classes.split(' ')];
    return (
      HOLDER.test(name) &&
      words.some((word) => MENU_NAME.test(word)) &&
      !words.some((word) => /^(content|main)$/.test(word))
    );
  }

  #image(attributes: Attributes): void {
    const url = this.#resolve(largestOffer(attributes, this.#sources.splice(0)));
    const [anchor, alt] = [this.#anchor, attributes.alt ?? ''];
    if (anchor) anchor.hints += ` ${alt} ${attributes.src?.slice(-40) ?? ''}`;
    if (!url || isDecoration(attributes, url)) return;
    const picture = { url, alt, width: Number(attributes.width) || 0, inMenu: this.inMenu, anchor };
    this.pictures.push(picture);
    if (anchor) anchor.picture ??= picture;
  }
}
