// Plain lines, prose, Markdown and aria2 input files.
import { readChecksum } from '../../http/digest';
import { httpUrl } from '../address';
import { findAddresses, type Found } from '../addresses';
import { EXPORT_MARK } from '../export-formats';
import type { Link } from '../link';
import type { ListBuilder } from '../list';
import { readRanges } from '../ranges';

const COMMENT = /^\s*(#|;|\/\/\s)/;
/** aria2 indents its options, but people who copy them often do not. */
const OPTION = /^(?:\s+([a-z][a-z-]*)|(out|dir|checksum|referer))\s*=(.*)$/;

export const splitLines = (text: string): string[] => text.split(/\r\n|[\r\n\u2028\u2029]/);

export function readLines(text: string, list: ListBuilder, expand: boolean, firstLine = 1): void {
  const lines = splitLines(text);
  const exact = text.startsWith(EXPORT_MARK);
  const find = exact ? (line: string): Found[] => [{ address: line.trim() }] : findAddresses;
  list.expect(leastLinks(lines, expand && !exact, () => (list.hasRanges = true)));

  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const number = firstLine + index;
    if (COMMENT.test(line) || line.trim() === '') continue;
    let found = find(line);
    if (found.length === 0) {
      refuseLine(list, number, line.trim());
      continue;
    }

    let details: Omit<Link, 'url'> | undefined;
    if (OPTION.test(lines[index + 1] ?? '') || COMMENT.test(lines[index + 1] ?? '')) {
      const options = new Map<string, string>();
      for (
        let next = lines[index + 1];
        next !== undefined && (OPTION.test(next) || COMMENT.test(next));
        next = lines[++index + 1]
      ) {
        const [, indented, known, value = ''] = OPTION.exec(next) ?? [];
        if (indented ?? known) options.set(indented ?? known ?? '', value.trim());
      }
      details = detailsOf(options);
      if (options.has('checksum') && !details.checksum) {
        list.refuse(number, options.get('checksum') ?? '', 'checksum');
        continue;
      }
      // With options, several addresses are mirrors of one file.
      if (options.size > 0) found = found.slice(0, 1);
    }

    for (const { address, text: title } of found) {
      const pattern = exact ? undefined : readRanges(address);
      list.hasRanges ||= pattern !== undefined;
      const each = title ? { ...details, text: title } : details;
      if (pattern && expand) list.expect(pattern.count);
      for (const one of pattern && expand ? pattern.expand() : [address]) list.add(number, one, each);
    }
  }
}

/** Says why a line or row gave no link. */
export function refuseLine(list: ListBuilder, line: number, text: string): void {
  const otherScheme =
    /^([a-z][\w+-]*:\/\/|(mailto|magnet|data|javascript|blob):)/i.test(text) && !/^h?tt?ps?:/i.test(text);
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

function detailsOf(options: Map<string, string>): Omit<Link, 'url'> {
  const [folder, out] = [options.get('dir'), options.get('out')];
  return {
    name: folder ? `${folder}/${out ?? ''}` : out,
    checksum: readChecksum(options.get('checksum') ?? ''),
    referer: statedReferer(options.get('referer')),
  };
}

export function statedReferer(text = ''): string | undefined {
  const url = httpUrl(text);
  return url && url.origin + url.pathname + url.search;
}
