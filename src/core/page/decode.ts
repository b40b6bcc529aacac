// Bytes to text: in the encoding that they state, and else in the one that they look like.
import { TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { analyse } from 'chardet';
import sniffEncoding from 'html-encoding-sniffer';

/** Browsers heed a meta tag anywhere in a page's head, and some heads are long. */
const HEAD_BYTES = 1024 * 1024;
const SAMPLE_BYTES = 4096;
/** Out of 100. Below it a guess is chance, and the web's and Excel's usual encoding is likelier. */
const LEAST_CONFIDENCE = 15;

export interface Decoded {
  text: string;
  encoding: string;
  /** It states none, and is not UTF-8. */
  isGuessed?: true;
}

const charsetIn = (contentType = ''): string | undefined => /charset=["']?([\w-]+)/i.exec(contentType)?.[1];
const asAscii = (bytes: Uint8Array): string => new TextDecoder('latin1').decode(bytes);
const declaredIn = (bytes: Uint8Array): string | undefined =>
  /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(asAscii(bytes.subarray(0, 100)))?.[1];

/** By a byte-order mark, a label, or a meta tag at the start of `opening`. */
function stated(opening: Uint8Array, label?: string): string | undefined {
  const encoding = sniffEncoding(opening, { transportLayerEncodingLabel: label, defaultEncoding: 'replacement' });
  // Browsers have no decoder for the few encodings that go by this name.
  return encoding === 'replacement' ? undefined : encoding;
}

function statedLater(bytes: Uint8Array): string | undefined {
  const at = asAscii(bytes.subarray(0, HEAD_BYTES)).search(/<meta\s[^<>]*charset/i);
  return at < 0 ? undefined : stated(bytes.subarray(at));
}

/** Only the text around letters outside ASCII tells encodings apart, and markup and addresses would drown it. */
function guessed(bytes: Uint8Array): string {
  const sample: number[] = [];
  const isInText = (byte = 0): boolean => byte >= 0x80 || !'<>/\t\n'.includes(String.fromCharCode(byte));
  for (let at = 0, taken = 0; at < bytes.length && sample.length < SAMPLE_BYTES; at++) {
    if ((bytes[at] ?? 0) < 0x80) continue;
    while (at > taken && isInText(bytes[at - 1])) at--;
    for (; at < bytes.length && sample.length < SAMPLE_BYTES && isInText(bytes[at]); at++) sample.push(bytes[at] ?? 0);
    sample.push(0x20);
    taken = at;
  }
  const sure = analyse(Uint8Array.from(sample)).filter(({ confidence }) => confidence >= LEAST_CONFIDENCE);
  return sure.map(({ name }) => stated(new Uint8Array(), name)).find(Boolean) ?? 'windows-1252';
}

function decode(bytes: Uint8Array, known: string | undefined): Decoded {
  const decoder = new TextDecoder(known);
  const text = decoder.decode(bytes);
  // A start that was cut off may end inside a character.
  return known === undefined && text.slice(0, -1).includes('\uFFFD')
    ? { ...decode(bytes, guessed(bytes)), isGuessed: true }
    : { text, encoding: decoder.encoding };
}

export const decodePage = (bytes: Uint8Array, contentType: string | undefined): Decoded =>
  decode(
    bytes,
    stated(bytes, charsetIn(contentType)) ?? statedLater(bytes) ?? stated(new Uint8Array(), declaredIn(bytes)),
  );

/** CSS Syntax 3, 3.2: a sheet that states no encoding has its page's. */
export function decodeSheet(bytes: Uint8Array, contentType: string | undefined, pageEncoding: string): string {
  const own = /^@charset "([\w-]+)"/.exec(asAscii(bytes.subarray(0, 40)))?.[1];
  return decode(bytes, stated(bytes.subarray(0, 3), charsetIn(contentType) ?? own ?? pageEncoding)).text;
}

/** JSON, XML, a table or plain text. */
export const decodeText = (bytes: Uint8Array, contentType?: string): Decoded =>
  decode(bytes, stated(bytes.subarray(0, 3), declaredIn(bytes) ?? charsetIn(contentType)));
