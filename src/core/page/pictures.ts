// Which of the addresses that an element offers is which picture.
import { nameOfPath } from '../names/paths';
import { SHOWN_MARK } from './marks';
import { readSrcset } from './srcset';
import type { Attributes } from './tree';

/** A copy is made for a window of about this width. */
const WIDTH = 1280;
/** Pages keep the real address in an attribute of their own until a script moves it, so it is told by its value. */
const isPictureAddress = (value: string): boolean =>
  !/\s/.test(value) && /^[^{}<>"]+\.(jpe?g|png|gif|webp|avif|svg)([?#]|$)/i.test(value);
const LAZY_NAME = /src|lazy|original/;
/** By the whole of its name, as `loading-dock.jpg` is a photograph. */
export function isPlaceholder(address: string): boolean {
  if (/^(data|about):/i.test(address)) return true;
  const name = nameOfPath(address.split('?', 1).join());
  return /^(blank|spacer|loading|loader|lazy(load)?|transparent|pixel|gr[ae]y|1x1)([-_]?\d+(x\d+)?)?\.\w+$|placeholder/i.test(
    name,
  );
}
/** Scripts move these into `src` and `srcset`. */
const MOVED = ['data-src', 'data-lazy-src', 'data-original', 'data-lazy'];

/** Of a `srcset`, the one that an ordinary screen would show. */
export function fittingIn(srcset = ''): string | undefined {
  const offers = readSrcset(srcset).sort((a, b) => a.size - b.size);
  const enough = /\dw\b/.test(srcset) ? WIDTH : 1;
  return (offers.find(({ size }) => size >= enough) ?? offers.at(-1))?.address;
}

/** The addresses in an element's own attributes that may be pictures. */
export function lazyAddresses(attributes: Attributes): string[] {
  return Object.entries(attributes).flatMap(([name, value = '']) => {
    if (/^(src|srcset|href|alt|title|class|id|style|usemap|longdesc)$/.test(name) || value.startsWith('data:'))
      return [];
    if (name.endsWith('srcset')) return fittingIn(value) ?? [];
    return isPictureAddress(value.trim()) || (LAZY_NAME.test(name) && /^[^\s/]*\/\S+$/.test(value)) ? value.trim() : [];
  });
}

/** What an `img` or a `source` shows once the page's scripts have run, and the `srcset` that this came from. */
export function shownBy(attributes: Attributes): { address: string | undefined; descriptor?: string } {
  const { src = '', [SHOWN_MARK]: shown } = attributes;
  if (shown) return { address: shown };
  const srcset = attributes['data-srcset'] ?? attributes['data-lazy-srcset'] ?? attributes.srcset ?? '';
  const real = (address: string | undefined): string | undefined =>
    address && !isPlaceholder(address) ? address : undefined;
  const offered = real(fittingIn(srcset));
  const isByWidth = /\dw\b/.test(srcset);
  const size = readSrcset(srcset).find(({ address }) => address === offered)?.size ?? 1;
  const named = MOVED.map((name) => attributes[name]).find(Boolean);
  // With densities alone, `src` is the plain one.
  if (offered && (isByWidth || size === 1 || !(real(named) ?? real(src))))
    return { address: offered, descriptor: `${size}${isByWidth ? 'w' : 'x'}` };
  return { address: real(named) ?? real(src) ?? lazyAddresses(attributes)[0] ?? (src || fittingIn(srcset)) };
}

const STATED_WIDTH =
  /[-_](\d{2,4})x\d{2,4}\.\w+(\?|$)|\/(\d{2,4})px-|[?&/,](?:w|width)[=_](\d{2,4})\b|[=/]s(\d{2,4})\b/i;
const REDUCED = /thumb|(?<![a-z])(small|medium|preview|tn|sm|mini|lq|blur)(?![a-z])|_[stmq]\.\w+$/i;
const WHOLE = /orig|full|large|zoom|hi-?res|max|big/i;

/** The largest of all that a picture's element and its `source` elements offer. Addresses say more than attributes' names. */
export function largestOffer(image: Attributes, sources: Attributes[] = []): string | undefined {
  const sized = [image, ...sources].flatMap((element) =>
    Object.entries(element).flatMap(([name, value = '']) =>
      name.endsWith('srcset')
        ? readSrcset(value).map(({ address, size }) => ({ address, width: /\dw\b/.test(value) ? size : size * 1000 }))
        : [],
    ),
  );
  const guessed = (address: string, rank: number): { address: string; width: number } => {
    const stated = STATED_WIDTH.exec(address)
      ?.slice(1)
      .find((digits) => /\d/.test(digits ?? ''));
    const known = sized.find((one) => one.address === address)?.width ?? (stated ? Number(stated) : undefined);
    // Beside copies that are named by their sizes, the one without a size is what they were made from.
    const isTheirSource = sized.length > 0 && sized.every((one) => STATED_WIDTH.test(one.address));
    const unknown = isTheirSource || WHOLE.test(address) || rank > 1 ? 1e5 : Math.max(1000, Number(image.width) || 0);
    return { address, width: (known ?? (REDUCED.test(address) ? 100 : unknown)) + rank };
  };
  const own = Object.entries(image).flatMap(([name, value]) =>
    name.endsWith('srcset')
      ? []
      : lazyAddresses({ [name]: value }).map((address) => guessed(address, WHOLE.test(name) ? 2 : 1)),
  );
  const offers = [...sized, ...own, ...(image.src ? [guessed(image.src, -1)] : [])].filter(
    ({ address }) => !address.startsWith('data:'),
  );
  const real = offers.filter(({ address }) => !isPlaceholder(address));
  return (real.length > 0 ? real : offers).sort((a, b) => b.width - a.width)[0]?.address;
}

const DECORATION =
  /^(icon|avatar|badge|button|banner|emoji|smiley|arrow|author|next|prev(ious)?)s?$|^(icon|btn)[-_]|[-_]icon$/i;

/** `icon-32x32@2x.png` as `icon`. */
function withoutNumbers(file: string): string {
  const pieces = file.replace(/\.\w+$/, '').split(/(?=[-_@])/);
  const words = pieces.slice(0, pieces.findLastIndex((piece) => !/^[-_@]?\d[\dx]*$/.test(piece)) + 1).join('');
  return /^(\D+)\d[\dx]*$/.exec(words)?.[1] ?? words;
}

/** Whether a picture is a site's decoration, by its size, its address or what it is called. */
export function isDecoration(
  { width, height, alt = '', id = '', class: classes = '' }: Attributes,
  address: string,
): boolean {
  const isTiny = Math.max(Number(width) || 0, Number(height) || 0) < 48 && Boolean(width ?? height);
  const [folder = '', file = ''] = address.replace(/\?.*/, '').split('/').slice(-2);
  const words = [folder, withoutNumbers(file), id, ...classes.split(' ')];
  const isNamedSo =
    words.some((word) => DECORATION.test(word)) ||
    /(?<![a-z])(logo|favicon|sprite)/i.test(`${file} ${id} ${classes} ${alt}`);
  return isTiny || /\.svg$/i.test(file) || isPlaceholder(address) || isNamedSo;
}
