// Finds the addresses in one line or cell of text, as people write them.
import { LinkifyIt } from 'linkify-it';
import { MAX_LINK_LENGTH } from '../base/limits';
import { namesAFile } from '../names/endings';
import { arxivAddress, DOI, doiAddress } from './papers';

export interface Found {
  address: string;
  /** The title that goes with it. */
  text?: string;
}

const linkify = new LinkifyIt({ fuzzyLink: true, fuzzyEmail: false, urlAuth: true, maxLength: 2 * MAX_LINK_LENGTH });

const SCHEME = /^https?:\/\//i;
/** Nearly every line of a long list is just this, and needs no more thought. */
const PLAIN = /^https?:\/\/[^\s,;|#"'<>()[\]`\\\u2000-\u206f\u3000-\u303f\uff00-\uff20]*[\w/=-]$/;
const BULLET = /^([-*•·>]|\d+[.)]|#\d+[.):]?)\s+/;
const BARE_ADDRESS =
  /^([^\s/@]+@)?(([\p{L}\d-]+\.)+(\p{L}{2,}|xn--[\w-]+)(:\d+)?\/|(localhost|[\d.]{7,15}):\d+\/|www\.[\w-]+\.)/u;
/** A Markdown link, or an address in quotes or angle brackets, which may hold spaces. */
const ENCLOSED =
  /(?:\[([^[\]]*)\]\(<?(https?:\/\/(?:[^\s()<>]|\([^\s()]*\))+)>?(?:\s+"[^"]*")?\)|["<“«`](https?:\/\/[^"<>“”«»`]+)[">”»`])/giu;
const BRACKETS: Record<string, string | undefined> = { ')': '(', ']': '[', '}': '{', '>': '<' };
/** Markdown's emphasis around an address. */
const EMPHASIS = /(?<![\w~*/])(_{1,3}|~~)(https?:\/\/\S+)/gi;
const BBCODE = /\[\/?(img|url)[\]=]/gi;
/** Chinese and Japanese put no space around an address, nor does a dash in English. */
const BEFORE_ANOTHER = /([。，、；）」][^\s/。，、；）」]*?)(https?:\/\/)/gi;
const AFTER_A_NAME =
  /^[^?]*?\/[^/?]+\.[a-z\d]{2,8}(?=[—–\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}][^./]*$)/iu;
/** After an address, these start a sentence about it, and hardly ever go on with a file's name. */
const REMARK =
  /^(\(?(is|was|are|has|should|will|must|can|see|instead|not|now|formerly|replaces|supersedes|contains|gives|ist|ersetzt|est|remplace|es|reemplaza)\b|\p{Ll}+(s|ed) (the|an?|my|our|your|this|that|old)\b|[-=]+>|[→=:#] )/u;
/** Inside a sentence, a file's name with spaces shows by its capitals and numbers. */
const SPACED_NAME =
  /(?<![\S])((https?:\/\/[^\s/]+\/[^\s?]{0,500}\p{Lu}[\p{L}\d]*)(?: [\p{Lu}\d#][\p{L}\d_-]*){1,6}\.[a-z\d]{2,5})(?= )/gu;
/** What follows these in a path is an id, not the start of a name. */
const ID_PATH = /\/(get|dl|d|s|id|view)\/[^/]+$/i;
const BROKEN = /(?<![\w/=.:-])(h?t{1,3}ps?[:;]?\/{1,2}|https?:\\*|[a-z][a-z\d+]{1,9}:\/\/|magnet:\?)[^\s/\\]\S*/gi;
const PAPER_ID = new RegExp(`${DOI.source}|\\barxiv:\\s*[\\w./-]+`, 'gi');

export const isPlainAddress = (text: string): boolean =>
  PLAIN.test(text) && !text.includes('doi.org/') && !text.includes('://', 8);

/** The end of a text, from its last space on. */
export const wordBefore = (text: string): string => text.slice(-2000).split(/\s/).at(-1) ?? '';

export function findAddresses(raw: string): Found[] {
  if (isPlainAddress(raw)) return [{ address: raw }];
  // Mail programs slip invisible characters into long addresses, and JSON and Markdown escape others.
  const line = raw
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\uFEFF\u00ad]/g, '')
    .replace(/\\(?:u00([2-7][\da-f])|([/_*]))/gi, (_, code?: string, plain = '') =>
      code ? String.fromCharCode(parseInt(code, 16)) : String(plain),
    )
    .replace(BBCODE, ' ')
    .replace(BEFORE_ANOTHER, '$1 $2')
    .replace(EMPHASIS, withoutEmphasis)
    .trim()
    .replace(BULLET, '');

  const mayHavePapers = /10\.\d{4}|arxiv:/i.test(line);
  const found = (mayHavePapers && withPapers(line.replace(/[,;](?=10\.\d{4}|doi:|https?:)/gi, ' '))) || inLine(line);
  return found.map((one) => ({ ...one, address: withOwnNumberSign(one.address) }));
}

function withoutEmphasis(whole: string, mark: string, rest: string): string {
  const ends = Array.from(rest.matchAll(/(_{1,3}|~~)(?![\w/]|\.\w)/g));
  const end = ends.find(([one]) => one === mark)?.index;
  return end === undefined ? whole : rest.slice(0, end) + rest.slice(end + mark.length);
}

/** A cell's edges are known, so one address in it is taken whole, punctuation and all. */
export function findInCell(cell: string): Found[] {
  if (/^https?:\/\/(?!(dx\.)?doi\.org)[^\s，；、]+$/i.test(cell) && splitJoined(cell).length === 1)
    return [{ address: withOwnNumberSign(cell) }];
  return /[./]/.test(cell) ? cell.split(/[\r\n]+/).flatMap(findAddresses) : [];
}

/** What was meant as an address in a text, and is mistyped or not for the web. */
export function findBroken(text: string): string[] {
  return PLAIN.test(text) ? [] : (text.match(BROKEN) ?? []).filter((word) => !SCHEME.test(word));
}

/** In `Bulletin #1.pdf` the sign is part of the name, as the path would otherwise name no file. */
function withOwnNumberSign(address: string): string {
  if (!address.includes('#')) return address;
  const [, path = '', rest = ''] = /^([^?#]*[^?#/])#([^/!=:?][^=:?]*)$/.exec(address) ?? [];
  const isOwn = path.replace(SCHEME, '').includes('/') && !endsInFileName(path) && namesAFile(`_${rest}`);
  return isOwn ? address.replaceAll('#', '%23') : address;
}

/** Undefined if it has no paper's id after all. What stands between two is read like any other text. */
function withPapers(line: string): Found[] | undefined {
  const found: Found[] = [];
  let at = 0;
  for (const { 0: whole, 1: asAddress, 2: doi, index } of line.matchAll(PAPER_ID)) {
    const address = doi
      ? doiAddress(trimDoi(doi, line.charAt(index - 1)), asAddress !== undefined)
      : arxivAddress(whole);
    // A proxy's or an archive's address may carry one inside it.
    if (!address || wordBefore(line.slice(at, index)).includes('://')) continue;
    found.push(...inProse(line.slice(at, index), false), { address });
    at = index + whole.length;
  }
  return at > 0 ? found.concat(inProse(line.slice(at), false)) : undefined;
}

/** A DOI's own semicolons and brackets stay, but not those of the sentence or row around it. */
function trimDoi(doi: string, before: string): string {
  const own = /[,|]/.test(before) ? doi.split(before, 1).join() : doi.replace(/\]\(.*/, '');
  return trim(own, true).address;
}

function inLine(written: string): Found[] {
  const line = written.replace(SPACED_NAME, (whole, address: string, first: string) =>
    endsInFileName(first) || !endsInFileName(withOwnNumberSign(address)) ? whole : `<${address}>`,
  );
  const found: Found[] = [];
  let at = 0;
  for (const { 0: whole, 1: text, 2: target, 3: quoted = '', index } of line.matchAll(ENCLOSED)) {
    for (const one of inProse(line.slice(at, index), false)) found.push(one);
    for (const one of target ? [{ address: target, text }] : startingWithAddress(quoted, true)) found.push(one);
    at = index + whole.length;
  }
  if (at > 0) return found.concat(inProse(line.slice(at), false));
  return SCHEME.test(line) || BARE_ADDRESS.test(line) ? startingWithAddress(line, false) : inProse(line, true);
}

/** One address that keeps its spaces, or an address and its title, or several addresses. */
function startingWithAddress(line: string, enclosed: boolean): Found[] {
  const [first = '', ...words] = line.split(/\s+/);
  const [head = '', ...joined] = splitJoined(first);
  const rest = [...joined, ...words].join(' ');
  const others = inProse(rest, false);
  const { address, tail } = enclosed && !rest ? { address: head, tail: '' } : trim(head, rest !== '');
  const withScheme = (text: string): string => (SCHEME.test(text) ? text : `https://${text}`);

  const whole = line.replace(/[,;]$/, '');
  const mayGoOn = /[^/]\/[^/]/.test(first.replace(SCHEME, '')) && !/[\t?]/.test(first + line.charAt(first.length));
  const isRemark = !enclosed && (REMARK.test(rest) || (ID_PATH.test(first) && words.length > 1));
  if (
    rest &&
    others.length === 0 &&
    mayGoOn &&
    !isRemark &&
    !endsInFileName(address) &&
    endsInFileName(withOwnNumberSign(whole))
  )
    return [{ address: withScheme(whole) }];
  const text = others.length > 0 ? '' : `${tail} ${rest}`.replace(/^[\s\-–—:|,;.#]+/, '').trim();
  return [text ? { address: withScheme(address), text } : { address: withScheme(address) }, ...others];
}

/** `alone`: the text is a whole line, so a bare domain in it was meant as a link. */
function inProse(text: string, alone: boolean): Found[] {
  return text.split(/[\s"<>“”«»`]+/).flatMap((word) => {
    if (!word.includes('.') && !word.includes('://')) return [];
    const schemeAt = word.search(/https?:\/\//i);
    if (schemeAt >= 0) {
      // In `Title,https://…,12` the separator before the address also ends it.
      const separator = /[,;|]$/.exec(word.slice(0, schemeAt))?.[0];
      const parts = splitJoined(word.slice(schemeAt)).map((part) =>
        separator ? (part.split(separator, 1)[0] ?? '') : part,
      );
      return parts.map((part) => ({ address: trim(part, true).address }));
    }
    // Without a scheme, only a known top-level domain tells `example.org/a` from `notes.txt/a`.
    const [match] = word.length > MAX_LINK_LENGTH ? [] : (linkify.match(word) ?? []);
    const meant =
      match?.schema === '' &&
      (/\/|^www\./.test(match.raw) || (alone && match.raw === text && /\.(com|org|net|edu|gov)$/.test(text)));
    return meant && !word.includes('://') ? { address: `https://${match.raw}` } : [];
  });
}

/** Splits addresses that are joined by a separator, but not one that another carries in its query. */
function splitJoined(word: string): string[] {
  return word.includes('://', 8) ? splitRunOn(word).flatMap(splitSeparated) : splitSeparated(word);
}

/** A proxy or an archive puts the address that it carries after a sign of its own. With none, a second one has run on. */
function splitRunOn(word: string): string[] {
  const parts: string[] = [];
  let last = '';
  for (const piece of word.split(/(?=https?:\/\/)/i)) {
    const isOwn = /[\p{L}\d]$/u.test(last.slice(-2)) && !/%[\da-f]{2}$/i.test(last.slice(-3));
    // After a slash it is carried, unless by the very host that it names.
    const isTwin =
      last.endsWith('/') && piece.split('/', 3).join() === last.split('/', 3).join() && last.split('/', 5).length > 4;
    parts.push(isOwn || isTwin ? piece : (parts.pop() ?? '') + piece);
    last = piece;
  }
  return parts;
}

function splitSeparated(word: string): string[] {
  if (!/[,;|]/.test(word) || /=https?:\/\//i.test(word)) return [word];
  const [first = '', ...pieces] = word.split(/(?=[,;|])/);
  const parts = [first];
  for (const piece of pieces) {
    const [last = '', next] = [parts.at(-1), piece.slice(1)];
    if (SCHEME.test(next)) parts.push(next);
    else if (BARE_ADDRESS.test(next) && endsInFileName(last) && !last.includes('?')) parts.push(`https://${next}`);
    else parts[parts.length - 1] = last + piece;
  }
  return parts;
}

/** Takes off what belongs to the sentence or row around an address. A full stop may end a title, as in `/wiki/Inc.` */
function trim(word: string, inSentence: boolean): { address: string; tail: string } {
  let end = word.search(/[。，、；）」]/);
  if (end < 0) end = word.length;
  const column = /^[^?]*?\.[a-z\d]{2,8}(?=[,;|](?!\w+=))/i.exec(word.slice(0, end))?.[0];
  const name = column ?? AFTER_A_NAME.exec(word.slice(0, end))?.[0];
  if (name && endsInFileName(name)) end = name.length;
  // As in `a.pdf (https://…/1),b.pdf`.
  const closed = word.slice(0, end).search(/\)[,;]/);
  if (closed >= 0 && !word.slice(0, closed).includes('(')) end = closed;

  const unmatched = new Map<string, number>();
  for (const character of word.slice(0, end).match(/[()[\]{}<>]/g) ?? []) {
    const opener = BRACKETS[character];
    unmatched.set(opener ?? character, (unmatched.get(opener ?? character) ?? 0) + (opener ? 1 : -1));
  }
  for (; end > 0; end--) {
    const last = word.charAt(end - 1);
    const opener = BRACKETS[last] ?? '';
    const excess = unmatched.get(opener) ?? 0;
    if (excess > 0) unmatched.set(opener, excess - 1);
    else if (
      !',;|'.includes(last) &&
      !(".:!?'’*…".includes(last) && (inSentence || endsInFileName(word.slice(0, end - 1))))
    )
      break;
  }
  return { address: word.slice(0, end), tail: word.slice(end) };
}

function endsInFileName(address: string): boolean {
  const [path = ''] = address.replace(SCHEME, '').split(/[?#]/, 1);
  return path.includes('/') && namesAFile(path.slice(-64));
}
