// Which column of a table is what, by its heading and by its values.
import { readChecksum } from '../../http/digest';
import { namesAFile, promiseOf } from '../../names/endings';
import { findInCell } from '../addresses';

export interface Row {
  line: number;
  /** As the table shows them. */
  cells: string[];
  /** The addresses behind a workbook's cells. */
  targets?: (string | undefined)[];
  isHidden?: boolean;
}

/** The user's word on a table. -1 is no column. */
export interface ColumnChoice {
  link?: number | 'all';
  name?: number;
  checksum?: number;
}

/** How a table was read, to show and correct. */
export interface TableReading extends Required<ColumnChoice> {
  key: string;
  file?: string;
  /** Each column's heading, or where it has none, its first value. */
  columns: { heading: string; example: string }[];
  /** The columns that hold addresses. */
  withAddresses: number[];
}

const HEADINGS = {
  link: /^(url|link|address|href|uri)s?$/,
  otherLink: /\b(url|link|href|uri)s?\b/,
  name: /^((file|document|doc|local|output|target|save) ?(name|path)|name|out|save as|dateiname|nom du fichier)$/,
  checksum: /\b(sha ?(1|256|512)?|md ?5)(sum)?\b|\b(check ?sum|hash|digest|pr fsumme)\b/,
  referer: /^referr?er$/,
  text: /^(title|text|link text|(article|document) title)$/,
  doi: /^doi$/,
  author: /^authors?$/,
  year: /^(publication )?year$/,
  extra: /^(extra|arxiv( id)?|archive id)$/,
};
const FOR_THE_FILE = /\b(download|pdf|file|full ?text|direct|original)s?\b/;
const ABOUT_THE_FILE = /\b(source|page|landing|home|homepage|website|licen[cs]e|thumb\w*|preview|mirror|logo|info)\b/;
/** These look like checksums too. */
export const OTHER_HEX =
  /\b(id|identifier|identifiant|kennung|uuid|guid|key|token|commit|git|revision|etag|type|algorithm|url|link|blake\w*|sha3|xxh\w*)\b/i;
const NO_VALUE = /^(-*|n\/?a|none|null|\?)$/i;

export type Role = keyof typeof HEADINGS;

export interface Columns extends Partial<Record<Role, number>> {
  /** Those whose addresses are taken. */
  links: number[];
  withAddresses: number[];
  /** The headings as plain words. */
  words: string[];
}

export const hasValue = (cell = ''): boolean => !NO_VALUE.test(cell);
export const addressIn = ({ cells, targets }: Row, at: number): string => targets?.[at] ?? cells[at] ?? '';

const wordsOf = (heading: string): string =>
  heading
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim();

function rolesIn(words: string[]): Partial<Record<Role, number>> {
  const roles: Partial<Record<Role, number>> = {};
  for (const [role, heading] of Object.entries(HEADINGS)) {
    const at = words.findIndex((text) => heading.test(text) && text.split(' ').length <= 4);
    if (at >= 0) roles[role as Role] = at;
  }
  return roles;
}

/** Whether a row without addresses is a header by its words alone. */
export function isKnownHeader(cells: string[]): boolean {
  const words = cells.map(wordsOf);
  const { link, doi, otherLink, name, checksum } = rolesIn(words);
  // A title such as "My links" is not a header, so a looser name needs other columns beside it.
  return (
    (link ?? doi) !== undefined || (words.filter(Boolean).length > 1 && (otherLink ?? name ?? checksum) !== undefined)
  );
}

/** Below a table, one word of a heading is as likely a cell's value. It takes two, or a gap and the plain word. */
export function looksLikeNewHeader(cells: string[], followsGap: boolean): boolean {
  const words = cells.map((cell) =>
    /^(no|not|none|n\/a|missing|dead|broken|ask|see|kein|pas|sin)\b/i.test(cell) ? '' : wordsOf(cell),
  );
  const roles = rolesIn(words);
  const named = new Set(Object.values(roles)).size;
  return (
    named > 1 ||
    (followsGap &&
      named > 0 &&
      ((roles.link ?? roles.doi) !== undefined || words.some((one) => FOR_THE_FILE.test(one))))
  );
}

/** `rows` are the table's first. */
export function guessColumns(headings: string[], rows: Row[], choice: ColumnChoice = {}): Columns {
  const width = Math.max(headings.length, ...rows.map(({ cells }) => cells.length));
  const all = Array.from({ length: width }, (_, at) => at);
  const words = all.map((at) => wordsOf(headings[at] ?? ''));
  const roles = rolesIn(words);
  const addresses = all.map((at) => rows.map((row) => findInCell(addressIn(row, at))[0]?.address));
  const valuesOf = (at: number): string[] => rows.map(({ cells }) => cells[at] ?? '').filter(hasValue);
  const isMostly = (at: number, test: (value: string) => boolean): boolean =>
    valuesOf(at).filter(test).length > 0.6 * valuesOf(at).length;
  const withAddresses = all.filter(
    (at) =>
      at !== roles.referer &&
      2 * (addresses[at]?.filter(Boolean).length ?? 0) > valuesOf(at).length - 1 &&
      addresses[at]?.some(Boolean),
  );
  const taken = new Set(withAddresses);
  const others = all.filter((at) => !taken.has(at));

  const mayBeSums = others.filter((at) => !OTHER_HEX.test(words[at] ?? ''));
  const sumLength = (at: number): number => readChecksum(valuesOf(at)[0] ?? '')?.hex.length ?? 0;
  const isHeaded = (at: number): boolean => HEADINGS.checksum.test(words[at] ?? '');
  const sums = mayBeSums.filter((at) =>
    isMostly(at, (value) => isChecksum(value.split(/[;,]/, 1).join(), isHeaded(at))),
  );
  const [strongest] = sums.toSorted((a, b) => Number(isHeaded(b)) - Number(isHeaded(a)) || sumLength(b) - sumLength(a));
  const checksum = choice.checksum ?? strongest ?? mayBeSums.find(isHeaded);
  const named = others.find((at) => at !== roles.text && isMostly(at, namesAFile));
  const name = choice.name ?? roles.name ?? named;
  const isProse = (at: number): boolean =>
    at !== name && at !== checksum && isMostly(at, (value) => /\p{L}{2}/u.test(value));
  const text = roles.text ?? (headings.length === 0 ? others.find(isProse) : undefined);

  const isForOneFile = (name ?? -1) >= 0 || (checksum ?? -1) >= 0;
  const guessed = likeliest(withAddresses, addresses, words, isForOneFile);
  const links = choice.link === 'all' ? withAddresses : choice.link === undefined ? guessed : [choice.link];
  // A table with a column of DOIs is a bibliography, such as Zotero's, unless another column is for the files.
  const isForFiles = links.some((at) => FOR_THE_FILE.test(words[at] ?? ''));
  const doi = (choice.link ?? roles.doi) === roles.doi ? roles.doi : undefined;
  const shown = doi === undefined || isForFiles ? links : [doi];
  return {
    ...roles,
    doi,
    name,
    checksum,
    text,
    links: shown.length > 0 ? shown : [roles.link ?? 0],
    withAddresses,
    words,
  };
}

/** Without a heading, only hex counts: many an id is valid base64. */
const isChecksum = (value: string, isHeaded: boolean): boolean =>
  readChecksum(value) !== undefined && (isHeaded || /^([\w-]+[:=])?[\da-f]+$/i.test(value));

function likeliest(
  columns: number[],
  addresses: (string | undefined)[][],
  words: string[],
  onlyOne: boolean,
): number[] {
  const scoreOf = (at: number): number => {
    const [cells = [], heading = ''] = [addresses[at], words[at]];
    const found = cells.filter((address) => address !== undefined);
    const files = found.filter((address) => promiseOf(address.split(/[?#]/, 1).join().slice(-64)));
    const byHeading =
      2 * Number(FOR_THE_FILE.test(heading)) +
      Number(HEADINGS.link.test(heading)) -
      3 * Number(ABOUT_THE_FILE.test(heading));
    const isConstant = found.length > 2 && new Set(found).size === 1;
    return byHeading + (2 * files.length) / found.length + found.length / cells.length - 2 * Number(isConstant);
  };
  const best = columns.map(scoreOf).reduce((most, score) => Math.max(most, score), -Infinity);
  const [tied, fair] = [0.2, 1.5].map((margin) => columns.filter((at) => scoreOf(at) >= best - margin));
  // Columns that take turns are one column to the user.
  const takeTurns = addresses[0]?.every((_, row) => (fair ?? []).filter((at) => addresses[at]?.[row]).length <= 1);
  return (takeTurns ? fair : onlyOne ? tied?.slice(0, 1) : tied) ?? [];
}
