import { parse } from 'content-disposition';

/** The name in a Content-Disposition header, before it is made safe. */
export function dispositionName(headers: Readonly<Record<string, string | undefined>>): string | undefined {
  const header = headers['content-disposition'];
  if (header === undefined) return undefined;
  // The type is put in front for servers that leave it out.
  const { filename, 'filename*': starred } = parse(`attachment; ${header}`, { extended: false }).parameters;
  return (starred && decodeStarred(starred)) || (filename && decodeName(filename)) || undefined;
}

/** The last part of an address's path, decoded. */
export function urlName(url: string): string {
  const last = new URL(url).pathname.split('/').at(-1) ?? '';
  return decodeName(last.replace(/;\w+=.*/, ''));
}

/** Servers send UTF-8 both raw and percent-escaped. What is not is in its page's encoding, or Latin-1 (RFC 6266). */
export function decodeName(text: string, encoding = 'utf-8'): string {
  if (!/[%\x80-\xff]/.test(text)) return text;
  const bytes = unescapeBytes(text);
  return decode(bytes, 'utf-8', true) ?? decode(bytes, encoding, true) ?? new TextDecoder('latin1').decode(bytes);
}

function decodeStarred(value: string): string | undefined {
  const [, charset, escaped] = /^([\w-]*)'[^']*'(.+)$/.exec(value) ?? [];
  return escaped && decode(unescapeBytes(escaped), charset || 'utf-8', false);
}

/** Undoes percent escapes, giving one character for each byte. */
export function decodeBytes(text: string): string {
  return text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

const unescapeBytes = (text: string): Uint8Array => Uint8Array.from(decodeBytes(text), (byte) => byte.charCodeAt(0));

function decode(bytes: Uint8Array, charset: string, fatal: boolean): string | undefined {
  try {
    return new TextDecoder(charset, { fatal }).decode(bytes);
  } catch {
    return undefined;
  }
}
