// Gives the page's reader the live document. Nothing here makes a request.
import { findAddresses } from '../core/lists/addresses';
import { Page } from '../core/page/page';
import type { Sighting } from '../core/page/sighting';
import type { Attributes, Drawn, Tag, Visitor } from '../core/page/tree';
import { httpUrl } from '../core/url/address';

export interface Seen {
  sighting: Sighting;
  element: Element;
}

type LiveTag = Tag & { element: Element };

const CSS_URL = /url\("((?:[^"\\]|\\.)*)"\)/g;

/** In document order, through open shadow roots. */
export function elementsIn(root: ParentNode): Element[] {
  return [...root.querySelectorAll('*')].flatMap((element) =>
    element.shadowRoot ? [element, ...elementsIn(element.shadowRoot)] : element,
  );
}

/** What an element and all inside it link to, show or write out. Frames are searched themselves. */
export const sightingsIn = (root: Element = document.documentElement): Seen[] => read(root).seen;

/** Also how many letters of running text it has. */
export function read(given: Element): { seen: Seen[]; prose: number } {
  // A picture's larger versions lie beside it.
  const root = given.parentElement instanceof HTMLPictureElement ? given.parentElement : given;
  const seen: Seen[] = [];
  let isInside = false;
  const walk = (visitor: Visitor): void => {
    // Those around it say whether it is in a menu or a link.
    for (const element of ancestorsOf(root))
      visitor.enter({ name: element.localName, attributes: attributesOf(element) });
    isInside = true;
    visit(root, visitor);
  };
  const found = (sighting: Sighting, tag: Tag): void => {
    if (isInside) seen.push({ sighting, element: (tag as LiveTag).element });
  };
  const page = new Page(
    { doctype: '', base: undefined, walk },
    { url: root.baseURI, headers: {} },
    { found, addressesIn: (text) => (/:\/\/|www\./.test(text) ? addressesIn(text) : []) },
  );
  // Only a listing's reader has a use for it, and it would double the message.
  for (const link of page.links) link.after = undefined;
  return { seen: seen.filter(({ sighting }) => sighting.kind !== 'frame'), prose: page.prose };
}

/** A link's own sighting, without those of what it holds. */
export const sightingOfLink = (link: Element): Seen[] =>
  sightingsIn(link).filter(({ sighting, element }) => element === link && sighting.kind === 'link');

export const sightingsInText = (text: string, element: Element): Seen[] =>
  addressesIn(text).flatMap((url) =>
    httpUrl(url) ? { sighting: { url: new URL(url).href, kind: 'text', text: '' }, element } : [],
  );

function addressesIn(text: string): string[] {
  const found = text.split('\n').flatMap(findAddresses);
  return found.map(({ address }) => address).filter((address) => !/(…|\.\.\.)$/.test(address));
}

function ancestorsOf({ parentNode }: Node): Element[] {
  const parent = parentNode instanceof ShadowRoot ? parentNode.host : parentNode;
  return parent instanceof Element ? [...ancestorsOf(parent), parent] : [];
}

function visit(element: Element, visitor: Visitor): void {
  const tag: LiveTag = {
    name: element.localName.toLowerCase(),
    attributes: attributesOf(element),
    drawn: drawnOf(element),
    element,
  };
  if (!visitor.enter(tag)) return;
  for (const parent of [element.shadowRoot, element])
    for (let node = parent?.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE) visitor.text(node.nodeValue ?? '');
      else if (node.nodeType === Node.ELEMENT_NODE) visit(node as Element, visitor);
    }
  visitor.leave(tag);
}

function attributesOf(element: Element): Attributes {
  const attributes: Attributes = {};
  for (const name of element.getAttributeNames()) attributes[name] = element.getAttribute(name) ?? '';
  return attributes;
}

function drawnOf(element: Element): Drawn {
  const { backgroundImage } = getComputedStyle(element);
  const backgrounds = backgroundImage === 'none' ? [] : [...backgroundImage.matchAll(CSS_URL)];
  const image = element instanceof HTMLImageElement && element.naturalWidth > 1 ? element : undefined;
  return {
    backgrounds: backgrounds.map(([, address = '']) => address.replace(/\\(.)/g, '$1')),
    picture: image && {
      width: image.naturalWidth,
      height: image.naturalHeight,
      // With a choice of densities, the natural size is not that of the file.
      url: image.srcset ? '' : image.currentSrc,
      shown: { width: String(image.width), height: String(image.height) },
    },
    side() {
      const { width, height } = element.getBoundingClientRect();
      return Math.min(width, height);
    },
  };
}
