// Reads a stylesheet once, for all the pages that share it: what it names, and what a page must have to need that.
import { tokenize, tokenNames } from 'css-tree/tokenizer';
import { ident, string, url } from 'css-tree/utils';
import { extensionOf } from '../names/endings';
import { withAnsweredTests, type AttributeTest } from './attribute-tests';

/** For each selector of a rule, the classes (`.a`), ids (`#a`) and data attributes (`[data-a`) that it asks for. */
export type Selectors = string[][];

export interface FontFace {
  family: string;
  ranges: [first: number, last: number][];
}

/** An address in a sheet, from `start` to `end` in its text. `spare` is a font that another in its list makes needless. */
export interface SheetRef {
  start: number;
  end: number;
  address: string;
  is: 'import' | 'image' | 'font' | 'spare';
  selectors?: Selectors;
  face?: FontFace;
  /** A browser would not load it from another file on disk, or would look for that in the wrong place. */
  staysInside?: boolean;
}

export interface Sheet {
  text: string;
  /** Of its text, once someone has wanted it. */
  hash?: number;
  refs: SheetRef[];
  tests: AttributeTest[];
  /** The rules that can hide or cover something, by where they are in the text. */
  hiders: { at: number; selectors?: Selectors }[];
  /** The values that may name a font, in lower case. */
  fontUses: { value: string; selectors?: Selectors }[];
}

interface Token {
  type: string;
  start: number;
  end: number;
  /** How many brackets are open around it, and the function that the innermost belongs to. */
  depth: number;
  within?: string;
}

interface Block {
  selectors?: Selectors;
  face?: FontFace;
}

const OPENERS = new Set(['function-token', '(-token', '[-token']);
/** The best first. No browser reads EOT or SVG fonts. */
const FONT_FORMATS = [/^woff2/, /^woff/, /^(ttf|otf|truetype|opentype)/, /^(?!eot|embedded-opentype|svg)/];
const HIDING = /^(display:none|visibility:(hidden|collapse)|(opacity|height|max-height):0(?!\.[1-9])|position:fixed)/;

export function readSheet(css: string): Sheet {
  const { text, tests } = withAnsweredTests(withPlainAddresses(css));
  const sheet: Sheet = { text, tests, refs: [], hiders: [], fontUses: [] };
  const blocks: Block[] = [];
  const open: string[] = [];
  let tokens: Token[] = [];
  tokenize(text, (code, start, end) => {
    const type = tokenNames[code] ?? '';
    if (/^(whitespace|comment|CD[OC])-/.test(type)) return;
    if (type === '}-token' || (open.length === 0 && (type === 'semicolon-token' || type === '{-token'))) {
      if (type === '{-token') blocks.push(blockAfter(text, tokens, blocks.at(-1)));
      else readStatement(sheet, tokens, blocks.at(-1) ?? {});
      if (type === '}-token') blocks.pop();
      [tokens, open.length] = [[], 0];
      return;
    }
    if (type === ')-token' || type === ']-token') open.pop();
    tokens.push({ type, start, end, depth: open.length, within: open.at(-1) });
    if (OPENERS.has(type)) open.push(text.slice(start, end).toLowerCase());
  });
  readStatement(sheet, tokens, blocks.at(-1) ?? {});
  return sheet;
}

/** An address can hide behind escapes in its function's name, or come into an `image-set` from a variable. Neither works in a copy. */
function withPlainAddresses(css: string): string {
  if (!/\\|image-set/i.test(css)) return css;
  let [text, at] = ['', 0];
  const open: string[] = [];
  tokenize(css, (code, start, end) => {
    const type = tokenNames[code] ?? '';
    if (type === ')-token') open.pop();
    else if (type === '(-token') open.push('');
    if (type !== 'function-token' && type !== 'at-keyword-token') return;
    const name = css.slice(start, end).toLowerCase();
    const isIndirect = open.at(-1)?.endsWith('image-set(') === true && !/^(url|type)\(|gradient\($/.test(name);
    if (type === 'function-token') open.push(name);
    if (name.includes('\\') || isIndirect)
      [text, at] = [text + css.slice(at, start) + (name.startsWith('@') ? '@x' : 'x('), end];
  });
  return text + css.slice(at);
}

function blockAfter(text: string, prelude: Token[], outer: Block = {}): Block {
  const [first] = prelude;
  if (first?.type === 'at-keyword-token')
    return /^@font-face$/i.test(text.slice(first.start, first.end)) ? { face: { family: '', ranges: [] } } : outer;
  const selectors: Selectors = [[]];
  for (const { type, start, end, depth } of prelude) {
    if (depth > 0) continue;
    if (type === 'comma-token') selectors.push([]);
    else if (type === '[-token')
      selectors
        .at(-1)
        ?.push(
          ...(/^data-(?!was)[\w-]+/.exec(text.slice(end, end + 60))?.map((name) => `[${name.toLowerCase()}`) ?? []),
        );
    else if (type === 'hash-token')
      selectors.at(-1)?.push(`#${ident.decode(text.slice(start + 1, end)).toLowerCase()}`);
    else if (type === 'ident-token' && text[start - 1] === '.')
      selectors.at(-1)?.push(`.${ident.decode(text.slice(start, end)).toLowerCase()}`);
  }
  return { selectors: outer.selectors ?? selectors };
}

function readStatement(sheet: Sheet, tokens: Token[], { selectors, face }: Block): void {
  const { text, refs } = sheet;
  const [first, , third] = tokens;
  if (!first) return;
  const name = text.slice(first.start, first.end).toLowerCase();
  const value = (): string => text.slice(third?.start, tokens.at(-1)?.end).toLowerCase();
  const found = tokens.flatMap(({ type, start, end, within = '' }, nth) => {
    const isQuoted =
      type === 'string-token' && (/^url\(|image-set\($/.test(within) || (name === '@import' && nth === 1));
    if (type !== 'url-token' && !isQuoted) return [];
    return { start, end, address: (isQuoted ? string : url).decode(text.slice(start, end)) };
  });

  if (name === '@import') refs.push(...found.slice(0, 1).map((one) => ({ ...one, is: 'import' as const })));
  else if (face && name === 'font-family') face.family = value().replace(/["']/g, '');
  else if (face && name === 'unicode-range') face.ranges = rangesIn(value());
  else if (face) {
    const described = found.map(({ address, end }, nth) =>
      formatOf(address, text.slice(end, found[nth + 1]?.start ?? tokens.at(-1)?.end)),
    );
    const best = FONT_FORMATS.map((format) => described.findIndex((one) => format.test(one))).find((nth) => nth >= 0);
    for (const [nth, one] of found.entries()) refs.push({ ...one, is: nth === best ? 'font' : 'spare', face });
  } else if (!/^(@namespace|behavior)$/.test(name)) {
    for (const one of found)
      refs.push({
        ...one,
        is: 'image',
        selectors,
        staysInside: /mask|^--|^(shape-outside|filter|clip-path)$/.test(name),
      });
    if (/^(display|visibility|opacity|height|max-height|position)$/.test(name) && HIDING.test(`${name}:${value()}`))
      sheet.hiders.push({ at: first.start, selectors });
    if (third && /^(font|font-family|--.*)$/.test(name)) sheet.fontUses.push({ value: value(), selectors });
  }
}

/** As it is stated after a font's address, or else by that address's ending. */
const formatOf = (address: string, after: string): string =>
  (/format\(["']?([\w-]+)/i.exec(after)?.[1] ?? extensionOf(address.split(/[?#]/, 1).join())).toLowerCase();

function rangesIn(value: string): FontFace['ranges'] {
  return Array.from(value.matchAll(/u\+([\da-f?]+)(?:-([\da-f]+))?/g), ([, first = '', last = first]) => [
    parseInt(first.replaceAll('?', '0'), 16),
    parseInt(last.replaceAll('?', 'f'), 16),
  ]);
}

/** Whether a page with these classes and ids may have something that a rule is for. */
export const mayMatch = (selectors: Selectors | undefined, names: ReadonlySet<string>): boolean =>
  selectors?.some((wanted) => wanted.every((name) => names.has(name))) ?? true;
