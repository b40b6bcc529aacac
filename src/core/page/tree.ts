// A document, whether it was parsed from bytes or is live in a tab.

export type Attributes = Record<string, string | undefined>;

/** What only a tab knows of an element. */
export interface Drawn {
  /** For a picture that has loaded: its file's own size, the address that it shows, and the size at which it does. */
  picture?: { width: number; height: number; url: string; shown: Attributes };
  backgrounds: string[];
  /** Its shorter side, in pixels. */
  side(): number;
}

export interface Tag {
  /** In lower case. */
  name: string;
  attributes: Attributes;
  drawn?: Drawn;
}

/** Is told of elements in the document's order. Each one that is entered is left again. */
export interface Visitor {
  /** False passes over it, with all that it holds. */
  enter(tag: Tag): boolean;
  text(text: string): void;
  leave(tag: Tag): void;
}

export interface Tree {
  /** As it is to be written. */
  doctype: string;
  /** The first that it states. It holds for the whole document, also for what comes before it. */
  base: string | undefined;
  walk(visitor: Visitor): void;
}

export const VOID: ReadonlySet<string> = new Set(
  'area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr'.split(' '),
);

export function isHidden({ hidden, width = '', height = '', style = '' }: Attributes): boolean {
  return (
    hidden !== undefined || /^[01](px)?$/.test(width) || /^[01](px)?$/.test(height) || /display\s*:\s*none/i.test(style)
  );
}
