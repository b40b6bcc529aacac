// CSV and TSV, with any separator.
import Papa from 'papaparse';
import { namesAFile } from '../../names/endings';
import { findInCell } from '../addresses';
import type { ListBuilder } from '../list';
import { guessColumns, isKnownHeader } from './columns';
import { hasOptions, leastLinks, readLines, splitLines } from './lines';
import type { ReadOptions } from './options';
import { RowReader } from './rows';

const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_CHARACTERS = 64 * 1024;

const isAddress = (cell: string): boolean => findInCell(cell.trim()).length > 0;

/** Word processors and mail programs put a tab after a list's number or bullet. */
const isBullet = (cell: string): boolean =>
  /^(\(?(\d+(\.\d+)*|[a-z]|[ivx]+)[.)]|\[\d+\]|[^\p{L}\d]|o)$/iu.test(cell.trim());

interface Trial {
  delimiter: string;
  /** That of a header in known words. */
  headerWidth: number;
  /** Whether its rows with addresses have the same number of cells, and several. */
  isEven: boolean;
  /** Whether it is a table by its contents alone. */
  isSure: boolean;
}

/** The separator, if the text is a table: its file is named as one, or it has a header or a table's values. */
export function separatorOf(text: string, fileName: string): string | undefined {
  const sample = splitLines(text.slice(0, SAMPLE_CHARACTERS)).slice(0, 200);
  const isNamed = /\.[ct]sv$/i.test(fileName);
  if (!isNamed && hasOptions(sample)) return undefined;
  const trials = SEPARATORS.map((one) => trial(sample, one)).sort((a, b) => b.headerWidth - a.headerWidth);
  const { headerWidth, delimiter } = trials[0] ?? { headerWidth: 0 };
  // Under a header of one column, a comma is part of the address.
  if (isNamed && headerWidth > 0) return headerWidth > 1 ? delimiter : '\x1f';
  return trials.find(({ isEven, isSure }) => (isNamed ? isEven : isSure))?.delimiter;
}

function trial(sample: string[], delimiter: string): Trial {
  const rows = Papa.parse<string[]>(sample.join('\n'), { delimiter }).data;
  const [header] = rows.filter((row) => isKnownHeader(row) && !row.some(isAddress)).sort((a, b) => b.length - a.length);
  const linked = rows.slice(header ? rows.indexOf(header) : 0).filter((row) => row.some(isAddress));
  const usual = linked.map(({ length }) => length).sort((a, b) => a - b)[linked.length >> 1] ?? 0;
  const even = linked.filter(({ length }) => length === usual);
  // As in `/w_300,h_200/1.jpg`, the separator may be part of each path.
  const cutsPaths = even.every(
    ([first = '', ...rest]) =>
      isAddress(first) && !namesAFile(first) && /^[^\s:/]*\/\S+$/.test(rest.join(delimiter)) && !rest.some(isAddress),
  );
  const isEven = usual > 1 && !(cutsPaths && !header) && even.length >= 0.75 * linked.length;
  const headerWidth = header?.length ?? 0;
  if (!isEven) return { delimiter, headerWidth, isEven, isSure: false };

  const above = rows[rows.indexOf(linked[0] ?? []) - 1];
  // A greeting has a comma too, but a space after it.
  const isHeaded = above?.length === usual && above.every((cell) => /^\S(.*[^\s.!?:])?$/.test(cell));
  const hasData = even.some((row) =>
    row.some((cell, at) => cell.trim() && !isAddress(cell) && !(at === 0 && isBullet(cell))),
  );
  const { checksum } = guessColumns(
    [],
    even.map((row) => ({ line: 0, cells: row.map((cell) => cell.trim()) })),
  );
  const isSure = isHeaded || (hasData && (headerWidth > 1 || delimiter === '\t' || checksum !== undefined));
  return { delimiter, headerWidth, isEven, isSure };
}

export function readTable(text: string, delimiter: string, list: ListBuilder, options: ReadOptions): void {
  const lines = splitLines(text);
  list.expect(leastLinks(lines, false));
  const whole = lines.join('\n');
  const rows = new RowReader(list, options);
  let [line, from] = [1, 0];
  Papa.parse<string[]>(whole, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta: { cursor } }) {
      const raw = whole.slice(from, cursor);
      // A quote that is never closed swallows the rows after it, whose links must not be lost.
      const hasSwallowed = data.some(
        (cell) =>
          cell.includes('\n') &&
          cell.split('\n').filter((one) => one.split(delimiter).slice(1).some(isAddress)).length > 1,
      );
      if (errors.length > 0 || hasSwallowed) readLines(raw, list, options.expand, line);
      else rows.read({ line, cells: data.map((cell) => cell.replace(/^\s+"(.*)"\s*$/, '$1')) });
      for (let at = raw.indexOf('\n'); at >= 0; at = raw.indexOf('\n', at + 1)) line++;
      from = cursor;
    },
  });
  rows.end();
}
