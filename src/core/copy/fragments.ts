import type { Attributes } from '../page/tree';
import type { Sheet } from './sheet';

/** A place in a page that can be filled only once its parts are known. */
export type Slot =
  /** `isOptional`: nobody would miss it. */
  | { is: 'file'; url: string; isOptional?: boolean; policy?: string }
  | { is: 'sheet'; url: string }
  /** The page's own styles. */
  | { is: 'css'; sheet: Sheet; inAttribute?: boolean }
  | { is: 'frame'; url?: string; html?: string; asAddress: boolean }
  /** A file of drawings, which `use` elements can reach only inside the page. */
  | { is: 'symbols'; url: string }
  | { is: 'link'; url: string }
  /** As JSON, those of an element's attributes that the copy changes. */
  | { is: 'was'; json: string };

export type Fragment = string | Slot;

export type PartSlot = Exclude<Slot, { is: 'link' | 'was' }>;

/**
 * Holds fragments that are text and slots in turn. A site's pages wait for its crawl to end, and as strings and objects they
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
  return was ? [...fragments, written, { is: 'was', json: JSON.stringify(was) }, '>'] : [...fragments, `${written}>`];
}
