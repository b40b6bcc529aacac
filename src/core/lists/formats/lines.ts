// Plain lines, prose, Markdown and aria2 input files.
import { readChecksum } from '../../http/digest';
import type { Details } from '../../link/link';
import { nameOfPath } from '../../names/paths';
import { httpUrl } from '../../url/address';
import { findAddresses, findBroken, isPlainAddress, type Found } from '../addresses';
import { EXPORT_MARK } from '../export-formats';
import type { ListBuilder } from '../list';
import { mirrorsOf } from '../mirrors';
import { readRanges } from '../ranges';
import { OTHER_HEX } from './columns';

/** `#1 http://…` is an item of a numbered list. */
const COMMENT = /^\s*(#(?!\d+[.):]?\s)|;|\/\/\s)/;
/** A checksum as a word of its own, with or without its label. */
const CHECKSUM = /(?<=^|\s)[(`]?((?:(?:sha-?\d*|md5)(?:sum)?[:=] ?)?[\da-f]{32,128})[)`]?(?=\s|$)(?:\s+\*)?/i;
/** How many lines an address in angle brackets may be wrapped over. */
const MOST_WRAPS = 8;
/** aria2 indents its options, but people who copy them often do not. */
const OPTION = /^(?:\s+([a-z][a-z-]*)|(out|dir|checksum|referer))\s*=(.*)$/;

const KNOWN_OPTIONS = new Set(['out', 'dir', 'checksum', 'referer']);

interface OpenLine {
  line: number;
  found: Found[];
  isTabbed: boolean;
  options?: Map<string, string>;
}

export const splitLines = (text: string): string[] => text.split(/\r\n|[\r\n\u2028\u2029]/);

export const hasOptions = (lines: string[]): boolean => lines.some((line) => OPTION.test(line));

export function readLines(text: string, list: ListBuilder, expand: boolean, firstLine = 1): void {
  const lines = splitLines(text);
  const exact = text.startsWith(EXPORT_MARK);
  list.expect(leastLinks(lines, expand && !exact, () => (list.hasRanges = true)));
  /** The line whose options are being read. Until then it is not known what its addresses are. */
  let open: OpenLine | undefined;
  const close = (): void => {
    if (open) addWithOptions(list, open, exact ? undefined : expand);
    open = undefined;
  };

  for (const [index, written] of lines.entries()) {
    const number = firstLine + index;
    if (isPlainAddress(written)) {
      close();
      open = { line: number, found: [{ address: written }], isTabbed: false };
      continue;
    }
    const [, indented, known, value = ''] = OPTION.exec(written) ?? [];
    if (open && (indented ?? known)) (open.options ??= new Map()).set(indented ?? known ?? '', value.trim());
    else if (COMMENT.test(written)) {
      const said = written.replace(/^[\s#;/]+/, '');
      if (findAddresses(said).length + findBroken(said).length > 0) list.refuse(number, written.trim(), 'comment');
    } else {
      close();
      if (written.trim() === '') continue;
      const line = written.includes('<') ? unwrapped(lines, index) : written;
      const [stated = '', sum = ''] = (/\s/.test(line) && CHECKSUM.exec(line)) || [];
      const rest = sum && readChecksum(sum.replace(' ', '')) ? findAddresses(line.replace(stated, '')) : undefined;
      const checksum =
        rest?.length === 1 &&
        !OTHER_HEX.test(line.replace(/\S+/g, (word) => (word.includes('/') ? '' : word))) &&
        sum.replace(' ', '');
      const found = exact
        ? line
            .trim()
            .split('\t')
            .map((address) => ({ address }))
        : (checksum && rest) || findAddresses(line);
      if (found.length > 0)
        open = {
          line: number,
          found,
          isTabbed: line.includes('\t'),
          options: checksum ? new Map([['checksum', checksum]]) : undefined,
        };
      if (!exact) refuseRest(list, number, line.trim(), found.length > 0);
    }
  }
  close();
}

/** A mail program breaks a long address between its angle brackets. Takes the lines that it uses. */
function unwrapped(lines: string[], index: number): string {
  const line = lines[index] ?? '';
  if (!/<(URL:)?https?:\/\/[^\s<>]*\s*$/i.test(line)) return line;
  const next = lines.slice(index + 1, index + 1 + MOST_WRAPS).map((one) => one.replace(/^(\s*> )*\s*/, '').trimEnd());
  const last = next.findIndex((one) => /^[^\s<>]*>/.test(one));
  if (last < 0 || next.slice(0, last).some((one) => !/^[^\s<>]+$/.test(one))) return line;
  lines.fill('', index + 1, index + 2 + last);
  return line.trimEnd() + next.slice(0, last + 1).join('');
}

function addWithOptions(
  list: ListBuilder,
  { line, found, options, isTabbed }: OpenLine,
  expand: boolean | undefined,
): void {
  const details = options && detailsOf(options);
  if (options?.has('checksum') && !details?.checksum)
    return list.refuse(line, options.get('checksum') ?? '', 'checksum');
  const ignored = options && [...options.keys()].filter((name) => !KNOWN_OPTIONS.has(name));
  if (ignored?.length) list.note(line, ignored.join(', '), 'ignoredOptions');
  // aria2 has the mirrors of a file on one line. Without its options, only their names tell them from columns of files.
  const areMirrors = found.length > 1 && (details ?? (isTabbed && isOneNameOnEachHost(found)));
  const mirrors = areMirrors ? mirrorsOf(found.slice(1).map(({ address }) => address)) : undefined;
  for (const { address, text } of areMirrors ? found.slice(0, 1) : found)
    addWritten(list, line, address, (text ?? mirrors) ? { ...details, text, mirrors } : details, expand);
}

function isOneNameOnEachHost(found: Found[]): boolean {
  const names = new Set(found.map(({ address }) => nameOfPath(address.replace(/[?#].*/, ''))));
  const hosts = new Set(found.map(({ address }) => httpUrl(address)?.host));
  return names.size === 1 && !names.has('') && hosts.size === found.length;
}

/** Adds an address as a person wrote it. With `expand` undefined, brackets in it are no ranges. */
export function addWritten(
  list: ListBuilder,
  line: number,
  address: string,
  details: Details | undefined,
  expand: boolean | undefined,
): void {
  const pattern = expand === undefined ? undefined : readRanges(address);
  list.hasRanges ||= pattern !== undefined;
  if (!pattern || !expand) return list.add(line, address, details);
  if (details?.checksum) return list.refuse(line, address, 'sharedChecksum');
  list.expect(pattern.count, pattern.length);
  for (const one of pattern.expand()) list.add(line, one, details);
}

/** Names the broken addresses in a line or cell, and if it has no address at all, says so. */
export function refuseRest(list: ListBuilder, line: number, text: string, gaveLinks: boolean): void {
  const broken = findBroken(text);
  for (const word of broken) list.refuse(line, word, /^h?t+ps?\b/i.test(word) ? 'notAnAddress' : 'scheme');
  if (gaveLinks || broken.length > 0) return;
  const otherScheme = /^(file|mailto|data|javascript|blob):/i.test(text);
  list.refuse(line, text, otherScheme ? 'scheme' : /^h?t+ps?\b/i.test(text) ? 'notAnAddress' : 'noLink');
}

/** A quick lower bound, so that a list past the limit is refused before it is read. */
export function leastLinks(lines: string[], expand: boolean, sawRange?: () => void): number {
  let count = 0;
  for (const line of lines) {
    if (!line.includes('://') || COMMENT.test(line) || OPTION.test(line) || !/https?:\/\//.test(line)) continue;
    const [first] = expand && /[[{]/.test(line) ? findAddresses(line) : [];
    const pattern = first && readRanges(first.address);
    if (pattern) sawRange?.();
    count += pattern?.count ?? 1;
  }
  return count;
}

function detailsOf(options: Map<string, string>): Details {
  const [folder, out] = [options.get('dir'), options.get('out')];
  return {
    name: folder ? `${folder}/${out ?? ''}` : out,
    checksum: readChecksum(options.get('checksum') ?? ''),
    referer: statedReferer(options.get('referer')),
  };
}

export function statedReferer(text = ''): string | undefined {
  const url = text ? httpUrl(text) : undefined;
  return url && url.origin + url.pathname + url.search;
}
