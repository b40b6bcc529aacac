import { filetypeinfo } from 'magic-bytes.js';
import { WEB_PICTURES } from '../names/endings';

/** How much of a body is looked at. */
export const OPENING_BYTES = 256 * 1024;

/** What the first bytes of a body look like. */
export type Look = 'empty' | 'document' | 'markup' | 'text' | 'packed' | 'binary';

const PROLOGUE = /^(\s|<\?xml[^>]*>|<!--[\s\S]*?-->)+/;
const DOCUMENT = /^<(!doctype\s+html|html|head|body)[\s>]/i;
const MARKUP =
  /^<(meta|title|script|style|link|div|span|p|h[1-6]|br|b|a|center|table|form|iframe|font|pre|section|main|header|nav|article|img|noscript)[\s/>]/i;
const TEXTUAL_SIGNATURE = /^(%PDF-|%!PS|\{\\rtf|!<arch>|SIMPLE  =)/;
const PACKED_SIGNATURES = [
  [0x1f, 0x8b],
  [0x28, 0xb5, 0x2f, 0xfd],
];

const isControl = (byte: number): boolean => byte < 9 || (byte > 13 && byte < 27) || (byte > 27 && byte < 32);

/** The extension of a body that is such a picture: by its signature, or if it has none, by its type. */
export function pictureIn(opening: Uint8Array, type: string): string | undefined {
  const [known] = filetypeinfo(opening.subarray(0, 32));
  return WEB_PICTURES[known ? (known.mime ?? '') : type];
}

export function lookOf(opening: Uint8Array): Look {
  if (opening.length === 0) return 'empty';
  if (PACKED_SIGNATURES.some((bytes) => bytes.every((byte, at) => opening[at] === byte))) return 'packed';
  const sample = opening.subarray(0, 8192);
  // Read without its zeros, UTF-16 markup is ASCII.
  const wide = sample[0] === 0xff && sample[1] === 0xfe;
  const bytes = wide ? sample.subarray(2).filter(Boolean) : sample;
  if (bytes.subarray(0, 512).some(isControl)) return 'binary';

  const text = new TextDecoder().decode(bytes).replace(PROLOGUE, '');
  if (TEXTUAL_SIGNATURE.test(text)) return 'binary';
  if (DOCUMENT.test(text)) return 'document';
  return MARKUP.test(text) ? 'markup' : 'text';
}
