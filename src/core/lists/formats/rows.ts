// The rows of a table, whichever kind of file they came from.
import { readChecksum } from '../../http/digest';
import { namesAFile } from '../../names/endings';
import { citationOf } from '../../page/citation';
import { findBroken, findInCell, type Found } from '../addresses';
import { EXPORT_COLUMNS } from '../export-formats';
import type { ListBuilder } from '../list';
import { addressOf } from '../papers';
import {
  addressIn,
  guessColumns,
  hasValue,
  isKnownHeader,
  looksLikeNewHeader,
  type Columns,
  type Role,
  type Row,
} from './columns';
import { addWritten, refuseRest, statedReferer } from './lines';
import type { ReadOptions } from './options';

/** How many rows are looked at to tell the columns. */
const SAMPLE_ROWS = 200;

const hasAddress = (row: Row): boolean => row.cells.some((_, at) => findInCell(addressIn(row, at)).length > 0);
const filled = ({ cells }: Row): number => cells.filter(Boolean).length;

/** Reads rows one by one. A sheet may hold several tables, each under its own header. */
export class RowReader {
  readonly #list: ListBuilder;
  readonly #options: ReadOptions;
  #header: Row | undefined;
  /** The rows that wait for the columns to be told. */
  #sample: Row[] = [];
  #columns: Columns | undefined;
  /** Whether it is Mosey's own export, whose addresses are taken just as they stand. */
  #exact = false;
  #lastLine = 0;

  constructor(list: ListBuilder, options: ReadOptions) {
    this.#list = list;
    this.#options = options;
  }

  read(given: Row): void {
    const row = { ...given, cells: given.cells.map((cell) => cell.trim().replace(/^`([^`]*)`$/, '$1')) };
    const followsGap = row.line > this.#lastLine + 1;
    if (filled(row) === 0) return;
    this.#lastLine = row.line + row.cells.join().split('\n').length - 1;
    if (
      !row.cells.some((cell) => cell.includes('/')) &&
      isKnownHeader(row.cells) &&
      !hasAddress(row) &&
      !this.#isNote(row, followsGap)
    ) {
      this.end();
      [this.#header, this.#exact] = [row, EXPORT_COLUMNS.every((name, nth) => row.cells[nth] === name)];
    } else if (/^#(\s|https?:)/.test(row.cells[0] ?? '')) {
      if (hasAddress(row) || row.cells[0]?.includes('://')) this.#list.refuse(row.line, row.cells.join(' '), 'comment');
    } else if (this.#columns) this.#take(row, this.#columns);
    else if (this.#sample.push(row) === SAMPLE_ROWS) this.#settle();
  }

  /** Ends the table under way. */
  end(): void {
    if (!this.#columns) this.#settle();
    [this.#header, this.#columns] = [undefined, undefined];
  }

  /** Under a table's rows, "no link" is a note and no header. */
  #isNote({ cells }: Row, followsGap: boolean): boolean {
    if (!this.#header && !this.#columns && !this.#sample.some(hasAddress)) return false;
    const isRepeated = cells.join() === this.#header?.cells.join();
    return !isRepeated && !looksLikeNewHeader(cells, followsGap);
  }

  #settle(): void {
    const rows = this.#withoutTitles(this.#sample.splice(0));
    if (rows.length === 0) return;
    const { file, tables } = this.#list;
    const headings = this.#header?.cells ?? [];
    const key = [file, tables.length, ...headings].join();
    const columns = (this.#columns = guessColumns(headings, rows, this.#options.columns?.[key]));
    const { links, name = -1, checksum = -1, withAddresses, words } = columns;
    const shown = words.map((_, at) => ({
      heading: (headings[at] ?? '').slice(0, 40),
      example: shownText(rows.find(({ cells }) => cells[at])?.cells[at])
        .replace(/\b\w+:\/\/(\S*@)?/, '')
        .slice(0, 30),
    }));
    if (shown.filter(({ example }) => example).length > 1 && withAddresses.length > 0)
      tables.push({
        key,
        file,
        columns: shown,
        withAddresses,
        link: links.length > 1 ? 'all' : (links[0] ?? 0),
        name,
        checksum,
      });
    for (const row of rows) this.#take(row, columns);
  }

  /** Above the first link, the first full row is a header in words that are not known, and what is above that a title. */
  #withoutTitles(rows: Row[]): Row[] {
    if (this.#header) return rows;
    const first = rows.findIndex((row) => hasAddress(row) || row.cells.some((cell) => findBroken(cell).length > 0));
    const data = rows[first];
    if (!data) return rows.length === SAMPLE_ROWS ? rows : [];
    const at = rows.slice(0, first).findIndex((row) => filled(row) >= Math.min(filled(data), 3));
    this.#header = rows[at];
    return rows.slice(at < 0 ? first : at + 1);
  }

  #take(row: Row, columns: Columns): void {
    const list = this.#list;
    const { line, cells } = row;
    const cell = (role: Role): string => {
      const at = columns[role];
      // Exports put a quote before what a spreadsheet would take for a formula.
      return at === undefined ? '' : shownText(cells[at]).replace(/^'(?=[=+@-])/, '');
    };
    const found = columns.doi === undefined ? this.#linksIn(row, columns) : paperIn(row, columns);
    if (found.length > 0 && row.isHidden) list.hiddenRows++;
    if (row.isHidden && this.#options.skipHidden) return;

    const own = columns.links
      .map((at) => addressIn(row, at))
      .filter(Boolean)
      .join(' ');
    const all = found.length > 0 ? '' : cells.filter(Boolean).join(', ');
    if (found.length > 0) refuseRest(list, line, this.#exact ? '' : own, true);
    else if (columns.doi !== undefined) list.refuse(line, cell('text') || all, 'entryWithoutLink');
    else if (hasAddress(row) && findBroken(own).length === 0) list.refuse(line, all, 'emptyColumn');
    else refuseRest(list, line, own || all, false);

    const stated = hasValue(cell('checksum')) ? cell('checksum').split(found.length > 1 ? /[\s;,|]+/ : /\n/) : [];
    const checksums = stated.map((one) => readChecksum(one, columns.words[columns.checksum ?? -1]));
    if (found.length > 0 && stated.length > 0 && stated.length !== found.length)
      return list.refuse(line, cell('checksum'), 'sharedChecksum');
    if (found.length > 0 && checksums.includes(undefined)) return list.refuse(line, cell('checksum'), 'checksum');

    const given = cell('name');
    const name = given && !this.#exact ? nameIn(given, columns.words[columns.name ?? -1]) : given;
    const referer = statedReferer(cell('referer'));
    for (const [nth, { address, text }] of found.entries()) {
      const citation = citationOf(cell('author'), cell('year'), cell('text') || text);
      const details = { name: name || undefined, checksum: checksums[nth], referer, ...citation };
      addWritten(list, line, address, details, this.#exact ? undefined : this.#options.expand);
    }
  }

  #linksIn(row: Row, { links, withAddresses, referer }: Columns): Found[] {
    const { cells, targets, line } = row;
    if (this.#exact) return [{ address: cells[0] ?? '' }];
    const inColumn = (at: number): Found[] =>
      findInCell(addressIn(row, at)).map((one) =>
        targets?.[at] && !cells[at]?.includes('/') ? { ...one, text: cells[at] } : one,
      );
    const own = links.flatMap(inColumn);
    const width = this.#header?.cells.length ?? Infinity;
    const isAskew = cells.slice(width).some(Boolean);
    if (isAskew) this.#list.note(line, cells.join(', '), 'extraCells');
    // In a row that is askew, a link may stand anywhere, but another column of addresses is not this file's.
    const known = own.length > 0 && !isAskew ? undefined : new Set([referer, ...withAddresses, ...links]);
    const strays = known ? cells.flatMap((_, at) => (known.has(at) ? [] : inColumn(at))) : [];
    return [...own, ...strays];
  }
}

/** Pasted rich text has its links as Markdown. */
const shownText = (cell = ''): string => cell.replace(/^\[(.*)\]\(<[^<>]*>\)$/, '$1');

function paperIn(row: Row, { doi = -1, extra = -1, link = -1, otherLink = -1, links }: Columns): Found[] {
  const urlsIn = (columns: number[]): string[] =>
    columns.flatMap((at) => (at === doi ? [] : findInCell(addressIn(row, at)).map(({ address }) => address)));
  const notes = row.cells[extra] ?? '';
  const address = addressOf({
    files: urlsIn(links),
    urls: urlsIn([link, otherLink]),
    doi: addressIn(row, doi) || (/^doi:.*/im.exec(notes)?.[0] ?? ''),
    notes: [notes, `arXiv:${notes}`],
  });
  return address ? [{ address }] : [];
}

/** A slash makes a folder only in what is written as a path, and not in a title such as "TCP/IP basics". */
function nameIn(cell: string, heading = ''): string {
  if (cell.includes('://')) return '';
  const isPath =
    /path|out|save/.test(heading) ||
    ((/[/\\]$/.test(cell) || namesAFile(cell)) && !heading.startsWith('doc') && !/\s[/\\]/.test(cell));
  return isPath ? cell : cell.replace(/[/\\]/g, '_');
}
