// Finds the addresses in a document, without making any request.
import { findAddresses } from '../core/lists/addresses';
import type { Kind, PictureSize, Sighting } from '../core/lists/found';
import { promiseOf } from '../core/names/endings';
import { urlName } from '../core/names/stated';
import { isDecoration, largestOffer } from '../core/page/pictures';
import type { Attributes } from '../core/page/tags';
import { hasMethodIn } from '../core/trust/actions';
import { policyIn } from '../core/trust/referer';
import { httpUrl } from '../core/url/address';

export interface Seen {
  sighting: Sighting;
  element: Element;
}

const MENUS = `nav, aside, :is(header, footer):not(main *, article *), [role=navigation], [role=banner], [role=contentinfo],
  [role^=menu], :is(div, ul, td):is(#menu, #nav, #header, #footer, #sidebar, .menu, .nav, .navbar, .sidebar)`;
const CSS_URL = /url\("((?:[^"\\]|\\.)*)"\)/g;

/** In document order, through open shadow roots. */
export function elementsIn(root: ParentNode): Element[] {
  return [...root.querySelectorAll('*')].flatMap((element) =>
    element.shadowRoot ? [element, ...elementsIn(element.shadowRoot)] : element,
  );
}

/** What an element links to or shows. */
export function sightingsOf(element: Element): Seen[] {
  const at = (name: string): string | undefined => element.getAttribute(name) || undefined;
  const see = (kind: Kind, address: string | undefined): Seen[] => seen(element, kind, address);
  switch (element.localName) {
    case 'a':
    case 'area':
      return at('href')?.startsWith('#') ? [] : see('link', at('href') ?? at('xlink:href'));
    case 'img':
      return see('image', largestImage(element));
    case 'image':
      return see('image', at('href') ?? at('xlink:href'));
    case 'video':
    case 'audio':
    case 'track':
    case 'source':
      return element.parentElement?.localName === 'picture'
        ? []
        : [...see('media', at('src') ?? at('data-src')), ...see('image', at('poster'))];
    case 'embed':
    case 'object':
      return see('document', at('src') ?? at('data'));
    case 'iframe':
      // Other frames are searched themselves.
      return see('document', at('src')).filter(({ sighting }) => promiseOf(urlName(sighting.url)));
    default:
      return [];
  }
}

/** Also its background images, and the addresses in its own text. */
export function allSightingsOf(element: Element): Seen[] {
  const { backgroundImage } = getComputedStyle(element);
  const backgrounds = backgroundImage === 'none' ? [] : [...backgroundImage.matchAll(CSS_URL)];
  const texts = [...element.childNodes].flatMap((node) =>
    node instanceof Text && /:\/\/|www\./.test(node.data) ? node.data : [],
  );
  return [
    ...sightingsOf(element),
    ...backgrounds.flatMap(([, address]) => seen(element, 'image', address?.replace(/\\(.)/g, '$1'))).map(asBackground),
    // A link's text is often its address, cut short.
    ...(texts.length > 0 && !element.closest('a[href], script, style, noscript')
      ? sightingsInText(texts.join('\n'), element)
      : []),
  ];
}

/** The icon behind a link or a line of text is not what their title speaks of. */
function asBackground({ sighting, element }: Seen): Seen {
  const { width, height } = element.getBoundingClientRect();
  const isIcon = isDecoration({ height: String(Math.min(width, height) || Infinity) }, sighting.url);
  return { element, sighting: isIcon ? { ...sighting, text: '', isMinor: true } : sighting };
}

export function sightingsInText(text: string, element: Element): Seen[] {
  const found = text
    .split('\n')
    .flatMap(findAddresses)
    .filter(({ address }) => !/(…|\.\.\.)$/.test(address));
  return found.flatMap(({ address }) => seen(element, 'text', address));
}

function seen(element: Element, kind: Kind, address: string | undefined): Seen[] {
  const url = address === undefined ? undefined : httpUrl(address, element.baseURI)?.href;
  if (!url) return [];
  const at = (name: string): string | undefined => element.getAttribute(name) ?? undefined;
  const label = kind === 'link' ? element.textContent.trim() || element.querySelector('img')?.alt : at('alt');
  const sighting: Sighting = {
    url,
    kind,
    text: (label || (at('aria-label') ?? at('title') ?? '')).replace(/\s+/g, ' ').slice(0, 200),
  };
  const attributes = attributesOf(element);
  sighting.policy = policyIn(attributes);
  sighting.download = at('download');
  sighting.hasMethod = hasMethodIn(attributes) || undefined;
  sighting.inMenu = element.closest(MENUS) !== null || undefined;
  if (element instanceof HTMLImageElement)
    Object.assign(sighting, {
      isMinor: isMinor(element) || undefined,
      inLink: element.closest('a')?.href,
      size: sizeOf(element, url),
    });
  if (kind !== 'link') return [{ sighting, element }];
  const [image, icon] = [element.querySelector('img'), element.querySelector('i, svg, [class*=icon]')];
  sighting.isThumbnail = (image && !isMinor(image)) || undefined;
  if (image && sighting.isThumbnail) sighting.size = sizeOf(image, url);
  const marks = [
    at('class'),
    icon?.getAttribute('class'),
    ...(sighting.isThumbnail ? [] : [image?.alt, image?.src.slice(-40)]),
  ];
  return [
    {
      sighting: { ...sighting, title: at('title'), type: at('type'), icon: marks.join(' ').trim() || undefined },
      element,
    },
  ];
}

const attributesOf = ({ attributes }: Element): Attributes =>
  Object.fromEntries(Array.from(attributes, ({ name, value }) => [name, value]));

function largestImage(image: Element): string | undefined {
  const sources = image.parentElement?.localName === 'picture' ? image.parentElement.querySelectorAll('source') : [];
  return largestOffer(attributesOf(image), Array.from(sources, attributesOf));
}

function sizeOf(
  { naturalWidth: width, naturalHeight: height, currentSrc, srcset }: HTMLImageElement,
  url: string,
): PictureSize | undefined {
  // With a choice of densities, the natural size is not that of the file.
  return width > 1 ? { width, height, isLeast: currentSrc !== url || srcset !== '' } : undefined;
}

/** By its attributes, and by the size at which it is drawn once it has loaded. */
function isMinor(image: HTMLImageElement): boolean {
  const drawn = image.naturalWidth > 1 ? { width: String(image.width), height: String(image.height) } : {};
  return isDecoration({ ...attributesOf(image), ...drawn }, largestImage(image) ?? '');
}
