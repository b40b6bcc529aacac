import { wasDecoded, type HeaderMap } from './hop';

const BYTES = { md5: 16, sha1: 20, sha256: 32, sha512: 64 };

export type Algorithm = keyof typeof BYTES;

export interface Digest {
  algorithm: Algorithm;
  hex: string;
}

/** Reads a digest in hex or base64. One that cannot be read is undefined. */
export function readDigest(name: string, value: string): Digest | undefined {
  const plainName = name
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replace(/^sha$/, 'sha1');
  if (!Object.hasOwn(BYTES, plainName)) return undefined;
  const algorithm = plainName as Algorithm;
  const text = value.trim().replace(/^[:"]|[:"]$/g, '');
  const hex = [text.toLowerCase(), base64ToHex(text)].find(
    (candidate) => candidate.length === 2 * BYTES[algorithm] && /^[\da-f]+$/.test(candidate),
  );
  return hex === undefined ? undefined : { algorithm, hex };
}

/** Reads `sha-256=…`, `md5:…` or a bare digest, whose algorithm is the `hint` or shows in its length. */
export function readChecksum(text: string, hint = ''): Digest | undefined {
  const [, name, value = text] = /^\s*([a-z][\w-]{1,7})\s*[=:]\s*(\S+)\s*$/i.exec(text) ?? [];
  const candidates = name ? [name] : [hint, ...Object.keys(BYTES)];
  return candidates.map((candidate) => readDigest(candidate, value)).find(Boolean);
}

/** As aria2 and RFC 9530 spell it. */
export const writeChecksum = ({ algorithm, hex }: Digest): string => `${algorithm.replace('sha', 'sha-')}=${hex}`;

/** The digests of a whole, unranged reply that cover the bytes which Mosey holds (RFC 9530, 3230 and 1864). */
export function statedDigests(headers: HeaderMap): Digest[] {
  if (wasDecoded(headers)) return [];
  const members = ['repr-digest', 'content-digest', 'digest'].flatMap((name) => headers[name]?.split(',') ?? []);
  members.push(`md5=${headers['content-md5'] ?? ''}`);
  return members.flatMap((member) => {
    const [, name = '', value = ''] = /^([^=]*)=([^;]*)/.exec(member) ?? [];
    return readDigest(name, value) ?? [];
  });
}

function base64ToHex(text: string): string {
  try {
    return Array.from(atob(text), (byte) => byte.charCodeAt(0).toString(16).padStart(2, '0')).join('');
  } catch {
    return '';
  }
}
