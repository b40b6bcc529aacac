// The rows of a table, whichever kind of file they came from.
import { readChecksum } from '../../http/digest';
import { findAddresses, type Found } from '../addresses';
import { EXPORT_COLUMNS } from '../export-formats';
import type { Link } from '../link';
import type { ListBuilder } from '../list';
import { addressOf } from '../papers';
import { refuseLine, statedReferer } from './lines';

const HEADINGS = {
  link: /^(url|link|address|href|uri)s?$/,
  otherLink: /\b(url|link|href|uri)s?\b/,
  name: /^(file ?name|name|out|save as)$/,
  checksum: /^(sha ?(1|256|512)|md5|checksum|hash|digest)( ?(sum|hash|checksum))?$/,
  referer: /^referr?er$/,
  text: /^(title|text|link text|(article|document) title)$/,
  doi: /^doi$/,
  author: /^authors?$/,
  year: /^(publication )?year$/,
  extra: /^(extra|arxiv( id)?|archive id)$/,
};

type Role = keyof typeof HEADINGS;
export type Columns = Partial<Record<Role, number>> & { checksumName?: string };

const NO_VALUE = /^(-*|n\/?a|none|null|\?)$/i;

/** What each column holds, if this row is a header: one that names a column of links and holds none. */
export function readHeader(cells: string[]): Columns | undefined {
  if (cells.some((cell) => cell.includes('://'))) return undefined;
  const headings = cells.map((cell) =>
    cell
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .replace(/[^a-z\d]+/g, ' ')
      .trim(),
  );
  const columns: Columns = {};
  for (const [role, heading] of Object.entries(HEADINGS)) {
    const at = headings.findIndex((text) => heading.test(text) && text.split(' ').length <= 3);
    if (at >= 0) columns[role as Role] = at;
  }
  columns.checksumName = headings[columns.checksum ?? -1];
  // A title such as "My links" is not a header, so a looser name needs other columns beside it.
  const isHeader =
    (columns.link ?? columns.doi) !== undefined ||
    (headings.filter(Boolean).length > 1 && (columns.otherLink ?? columns.name ?? columns.checksum) !== undefined);
  return isHeader ? columns : undefined;
}

/** Reads rows one by one. Whatever comes before the header is a title. */
export class RowReader {
  readonly #list: ListBuilder;
  #columns: Columns = {};
  #started = false;
  /** Whether it is Mosey's own export. */
  #exact = false;

  constructor(list: ListBuilder) {
    this.#list = list;
  }

  /** `hidden` are the addresses behind a workbook's cells. */
  read(line: number, row: string[], hidden: (string | undefined)[] = []): void {
    const cells = row.map((cell) => cell.trim());
    if (!cells.some(Boolean) || cells[0]?.startsWith('# ')) return;
    const addresses = cells.map((cell, at) => (/^https?:/i.test(hidden[at] ?? '') ? (hidden[at] ?? '') : cell));
    const found = this.#columns.doi === undefined ? this.#linksIn(addresses) : this.#paperIn(addresses);
    if (found.length > 0) return this.#add(line, cells, found);

    const header = readHeader(cells);
    this.#exact = cells.join() === EXPORT_COLUMNS.join();
    if (header) this.#columns = header;
    else if (this.#columns.doi !== undefined) this.#list.refuse(line, this.#cell(cells, 'text'), 'entryWithoutLink');
    else if (this.#started) refuseLine(this.#list, line, this.#cell(cells, 'link') || cells.filter(Boolean).join(', '));
    this.#started ||= header !== undefined;
  }

  #cell(cells: string[], role: Role): string {
    // Exports put a quote before what a spreadsheet would take for a formula.
    return (cells[this.#columns[role] ?? -1] ?? '').replace(/^'(?=[=+@-])/, '');
  }

  #linksIn(cells: string[]): Found[] {
    const { link, referer } = this.#columns;
    const own = this.#exact ? [{ address: cells[0] ?? '' }] : inCell(cells[link ?? -1] ?? '');
    return own.length > 0
      ? own
      : cells.flatMap((cell, at) => (at !== referer && /\/|^www\./.test(cell) ? inCell(cell) : []));
  }

  /** A table with a column of DOIs is a bibliography, such as Zotero's. */
  #paperIn(cells: string[]): Found[] {
    const urls = (['link', 'otherLink'] as const).flatMap((role) =>
      inCell(this.#cell(cells, role)).map(({ address }) => address),
    );
    const extra = this.#cell(cells, 'extra');
    const doi = this.#cell(cells, 'doi') || (/^doi:.*/im.exec(extra)?.[0] ?? '');
    const address = addressOf({ files: [], urls, doi, notes: [extra, `arXiv:${extra}`] });
    return address ? [{ address }] : [];
  }

  #add(line: number, cells: string[], found: Found[]): void {
    this.#started = true;
    const stated = this.#cell(cells, 'checksum');
    const checksum = NO_VALUE.test(stated) ? undefined : readChecksum(stated, this.#columns.checksumName);
    if (!checksum && !NO_VALUE.test(stated)) return this.#list.refuse(line, stated, 'checksum');

    // A name or checksum cannot be meant for several files.
    const own = found.length === 1 ? { name: this.#cell(cells, 'name') || undefined, checksum } : {};
    const referer = statedReferer(this.#cell(cells, 'referer'));
    for (const { address, text } of found) {
      const citation = citationOf(
        this.#cell(cells, 'author'),
        this.#cell(cells, 'year'),
        this.#cell(cells, 'text') || text,
      );
      this.#list.add(line, address, { ...own, referer, ...citation });
    }
  }
}

/** What a name template can use of a paper: its first author's family name, its year and its title. */
export function citationOf(authors = '', date = '', title = ''): Pick<Link, 'author' | 'year' | 'text'> {
  return {
    author: authors.split(/[,;]/, 1).join().trim() || undefined,
    year: /\d{4}/.exec(date)?.[0],
    text: title || undefined,
  };
}

/** A cell's edges are known, so one address in it is taken whole, punctuation and all. */
function inCell(cell: string): Found[] {
  if (/^https?:\/\/(?!(dx\.)?doi\.org)\S+$/i.test(cell) && !/[,;|]https?:\/\//i.test(cell.split('?', 1).join()))
    return [{ address: cell }];
  return cell.split(/[\r\n]+/).flatMap(findAddresses);
}
