// CSV and TSV, with any separator.
import Papa from 'papaparse';
import type { ListBuilder } from '../list';
import { leastLinks, readLines, splitLines } from './lines';
import { readHeader, RowReader } from './rows';

const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_CHARACTERS = 64 * 1024;

/** The separator, if the text is a table: it has a header, or its file is named as one and its rows are alike. */
export function separatorOf(text: string, fileName: string): string | undefined {
  const sample = splitLines(text.slice(0, SAMPLE_CHARACTERS)).slice(0, 200);
  const hasLink = (cell: string): boolean => /:\/\/|\b10\.\d{4,9}\//.test(cell);
  const firstLink = sample.findIndex(hasLink);
  const trials = SEPARATORS.map((delimiter) => {
    const parse = (lines: string[]): string[][] => Papa.parse<string[]>(lines.join('\n'), { delimiter }).data;
    const header = parse(firstLink < 0 ? sample : sample.slice(0, firstLink)).findLast(readHeader);
    const widths = parse(sample.slice(firstLink)).flatMap((row) => (row.some(hasLink) ? row.length : []));
    const usual = widths.toSorted((a, b) => a - b)[widths.length >> 1] ?? 0;
    const alike = widths.filter((width) => width === usual).length >= 0.75 * widths.length;
    return { delimiter, headerWidth: header?.length ?? 0, width: alike ? usual : 0 };
  });

  const [headed] = trials.toSorted((a, b) => b.headerWidth - a.headerWidth);
  if (headed && headed.headerWidth > 1 && (headed.width > 1 || /\.[ct]sv$/i.test(fileName))) return headed.delimiter;
  if (!/\.[ct]sv$/i.test(fileName)) return undefined;
  // Under a header of one column, a comma is part of the address.
  return headed?.headerWidth === 1 ? '\x1f' : trials.find(({ width }) => width > 1)?.delimiter;
}

export function readTable(text: string, delimiter: string, list: ListBuilder): void {
  const lines = splitLines(text);
  list.expect(leastLinks(lines, false));
  const whole = lines.join('\n');
  const rows = new RowReader(list);
  let [line, from] = [1, 0];
  Papa.parse<string[]>(whole, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta: { cursor } }) {
      const raw = whole.slice(from, cursor);
      // A quote that is never closed swallows the rows after it, whose links must not be lost.
      if (errors.length > 0) readLines(raw, list, false, line);
      else
        rows.read(
          line,
          data.map((cell) => cell.replace(/^\s+"(.*)"\s*$/, '$1')),
        );
      for (let at = raw.indexOf('\n'); at >= 0; at = raw.indexOf('\n', at + 1)) line++;
      from = cursor;
    },
  });
}
