import { splitEnding } from './endings';

/** File systems allow 255 bytes, and the browser needs some for its " (100).crdownload", and Mosey for its own count. */
const MAX_BYTES = 200;

const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Noncharacter_Code_Point}]/gu;
/** `%` is legal, but the browser would replace it unasked. */
const FORBIDDEN = /[/\\:*?"<>|%]/g;
const DEVICE = /^((con|prn|aux|nul|clock\$|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)|(desktop\.ini|thumbs\.db)$)/i;
/** Windows acts on these endings, and the browser takes the last for a download of its own that is under way. */
const ACTIVE_ENDING = /\.(lnk|local|url|scf|crdownload|\{[^.]*\})$/i;
/** Windows could take `REPORT~1.PDF` for another file's short name. */
const SHORT_NAME = /^[^.]{0,8}(\.[^.]{0,3})?$/;

/** One file or folder name that Windows, macOS, Linux and the browsers all accept. Empty if nothing is left. */
export function safeName(text: string): string {
  const visible = text
    .replace(/[^\S\uFEFF]+/g, ' ')
    .replace(INVISIBLE, '')
    .normalize('NFC');
  let name = trimEnd(visible.replace(FORBIDDEN, '_').trimStart()).replace(/^[.~]+/, '_');
  name = cutToFit(name);
  if (SHORT_NAME.test(name)) name = name.replaceAll('~', '_');
  if (DEVICE.test(name)) name = `_${name}`;
  return ACTIVE_ENDING.test(name) ? `${name}_` : name;
}

/** A relative path that cannot leave the folder it is put in. */
export function safePath(text: string): string {
  return text.split(/[/\\]/).map(safeName).filter(Boolean).join('/');
}

/** The nth file to want a path: `a.pdf`, `a (2).pdf`, and so on. */
export function numbered(path: string, nth: number): string {
  if (nth === 1) return path;
  const nameAt = path.lastIndexOf('/') + 1;
  const [stem, ending] = splitEnding(path.slice(nameAt));
  return `${path.slice(0, nameAt)}${stem} (${nth})${ending}`;
}

/** The same for any two paths that a case-blind disk takes for one. */
export const foldCase = (path: string): string => path.toUpperCase().toLowerCase();

function trimEnd(name: string): string {
  let end = name.length;
  while (end > 0 && '. ~'.includes(name.charAt(end - 1))) end--;
  return name.slice(0, end);
}

function cutToFit(name: string): string {
  if (name.length * 3 <= MAX_BYTES) return name;
  const [stem, ending] = splitEnding(name);
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(MAX_BYTES - ending.length));
  return read === stem.length ? name : trimEnd(stem.slice(0, read)) + ending;
}
