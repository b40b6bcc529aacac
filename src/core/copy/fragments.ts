import type { Attributes } from '../page/tree';
import { withoutFragment } from '../url/address';
import type { Sheet } from './sheet';

/** A place in a page that can be filled only once its parts are known. */
export type Slot =
  /** `isOptional`: nobody would miss it. */
  | { is: 'file'; url: string; isOptional?: boolean; policy?: string; staysInside?: boolean }
  | { is: 'sheet'; url: string; media?: string }
  /** The page's own styles. */
  | { is: 'css'; sheet: Sheet; inAttribute?: boolean }
  /** The attribute that gives a frame its page. */
  | { is: 'frame'; url?: string; html?: string; asAddress: boolean }
  /** Audio or video: what is written where the copy has that file beside it, and where it has not. */
  | { is: 'media'; url: string; beside: string; otherwise: string }
  /** A file of drawings, which `use` elements can reach only inside the page. */
  | { is: 'symbols'; url: string }
  | { is: 'link'; url: string }
  /** As JSON, those of an element's attributes that the copy changes. */
  | { is: 'was'; json: string };

export type Fragment = string | Slot;

export type PartSlot = Exclude<Slot, { is: 'link' | 'was' }>;

/**
 * Holds fragments that are text and slots in turn. Pages wait for their parts, and as strings and objects they
 * would take three times the memory. No parsed page has a NUL in it.
 */
export class PackedFragments {
  /** Those that need a part. */
  readonly slots: PartSlot[] = [];
  readonly #bytes: Uint8Array;

  constructor(fragments: Fragment[]) {
    const pieceOf = (one: Fragment): string => {
      if (typeof one === 'string') return one;
      if (one.is === 'link') return ` ${one.url}`;
      if (one.is === 'was') return one.json;
      this.slots.push(one);
      return '';
    };
    this.#bytes = new TextEncoder().encode(fragments.map(pieceOf).join('\0'));
  }

  /** The addresses that it links to, without their fragments. */
  get links(): string[] {
    return [
      ...new Set(
        this.unpack().flatMap((one) => (typeof one !== 'string' && one.is === 'link' ? withoutFragment(one.url) : [])),
      ),
    ];
  }

  unpack(): Fragment[] {
    const slots = this.slots.values();
    const slotOf = (piece: string): Fragment => {
      if (!piece) return slots.next().value ?? '';
      return piece.startsWith('{') ? { is: 'was', json: piece } : { is: 'link', url: piece.slice(1) };
    };
    return new TextDecoder()
      .decode(this.#bytes)
      .split('\0')
      .map((piece, nth) => (nth % 2 ? slotOf(piece) : piece));
  }
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export const escaped = (text: string): string =>
  /[&<>"]/.test(text) ? text.replace(/[&<>"]/g, (one) => ENTITIES[one] ?? '') : text;

export function tag(
  name: string,
  attributes: Record<string, Fragment | Fragment[] | undefined>,
  was?: Attributes,
  /** It writes attributes of its own. */
  last?: Slot,
): Fragment[] {
  const fragments: Fragment[] = [];
  let written = `<${name}`;
  for (const key in attributes) {
    const value = attributes[key];
    if (typeof value === 'string') written += ` ${key}="${escaped(value)}"`;
    else if (value) {
      fragments.push(
        `${written} ${key}="`,
        ...[value].flat().map((one) => (typeof one === 'string' ? escaped(one) : one)),
      );
      written = '"';
    }
  }
  return [
    ...fragments,
    written,
    ...(last ? [last] : []),
    ...(was ? [{ is: 'was' as const, json: JSON.stringify(was) }] : []),
    '>',
  ];
}
