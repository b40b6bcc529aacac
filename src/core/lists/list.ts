import { MAX_LINK_LENGTH, MAX_LINKS, MAX_LIST_CHARACTERS } from '../base/limits';
import { writeChecksum, type Digest } from '../http/digest';
import type { Details, Link } from '../link/link';
import { isAbsolute } from '../names/folder';
import { decodeBytes } from '../names/stated';
import { hostOf, httpUrl, withoutPasswords } from '../url/address';
import { routeOf } from '../url/route';
import type { TableReading } from './formats/columns';
import { isDoiHost, proxyOf } from './papers';
import { isFault, Remarks, REMARKS_SHOWN, type NoteReason, type ProblemReason, type Remark } from './remarks';
import { fileBehind } from './site-rules';

/** All that the queue needs to know of a list, at four bytes a link. */
export interface ListIndex {
  hosts: string[];
  /** For each position, its host's place in `hosts`; for a repeat, `~position` of the first occurrence. */
  entries: Int32Array;
  /** Its links are parts of pages, and so in no count. */
  holdsParts?: boolean;
}

export interface ListSummary {
  links: number;
  repeats: number;
  hosts: number;
  commonestHost: string;
  first?: Link;
  last?: Link;
  /** Whether any line has a range, expanded or not. */
  hasRanges: boolean;
  /** How many links a site rule knows. */
  viewers: number;
  /** How many are DOIs or go through a library's proxy, and the host patterns of those. */
  papers: { links: number; patterns: string[] };
  /** The first few of `problemCount`, lines that tried to be a link before mere text. */
  problems: Remark<ProblemReason>[];
  problemCount: number;
  /** How many of them are mere text. */
  textCount: number;
  notes: Remark<NoteReason>[];
  noteCount: number;
  tables: TableReading[];
  /** Rows with a link that their workbook hides, whether they were taken or not. */
  hiddenRows: number;
}

/** Stops the reading of a whole list. */
export class ListRefused extends Error {
  constructor(
    readonly reason:
      | 'tooManyLinks'
      | 'listTooLarge'
      | 'fileTooLarge'
      | 'noLinks'
      | 'notText'
      | 'packed'
      | 'document'
      | 'brokenJson'
      | 'unreadable',
    readonly file = '',
  ) {
    super(reason);
  }
}

export const CHUNK_LINKS = 500;

/** Gathers links in order, finds the repeats, and packs them in chunks. */
export class ListBuilder {
  /** The file that is being read, to name in problems. */
  file: string | undefined;
  hasRanges = false;
  hiddenRows = 0;
  readonly tables: TableReading[] = [];
  readonly #chunks: string[] = [];
  #chunk: Link[] = [];
  readonly #entries: number[] = [];
  readonly #positions = new Map<string, number>();
  readonly #hosts = new Map<string, { place: number; links: number }>();
  /** By position. `late`: a repeat brought it, so the first occurrence is still to be given it. */
  readonly #checksums = new Map<number, { checksum: Digest; late: boolean }>();
  readonly #faults = new Remarks<ProblemReason>();
  readonly #skips = new Remarks<ProblemReason>();
  readonly #notes = new Remarks<NoteReason>();
  #characters = 0;
  #first: Link | undefined;
  #last: Link | undefined;

  #viewers = 0;
  readonly #rewrites: boolean;

  /** `rewrites`: whether links to viewers become links to their files. */
  constructor(rewrites = true) {
    this.#rewrites = rewrites;
  }

  get size(): number {
    return this.#entries.length;
  }

  /** Whether any line tried to be a link and failed. */
  get hasFaultyLinks(): boolean {
    return this.#faults.count > 0;
  }

  /** Refuses at once a list that is known to bring this many more links, of this length each. */
  expect(count: number, length = 0): void {
    if (this.size + count > MAX_LINKS) throw new ListRefused('tooManyLinks', this.file);
    if (this.#characters + count * length > MAX_LIST_CHARACTERS) throw new ListRefused('listTooLarge', this.file);
  }

  add(line: number, address: string, details?: Details | Link): void {
    if (address.length > MAX_LINK_LENGTH) return this.refuse(line, address, 'tooLong');
    const garbled = [address, details?.name].find(isGarbled);
    if (garbled) return this.refuse(line, garbled, 'undecodable');
    const url = httpUrl(address);
    if (!url) return this.refuse(line, address, /^(?!http)[a-z][\w+-]*:\S/i.test(address) ? 'scheme' : 'notAnAddress');
    this.expect(1, address.length);
    this.#characters += address.length;

    const link: Link = { url: '', ...details };
    if (details) this.#tidy(line, link);
    if (address.includes('@') && (url.username || url.password)) {
      link.authorization = `Basic ${btoa(decodeBytes(`${url.username}:${url.password}`))}`;
      url.username = url.password = '';
    }
    if (address.includes('#')) url.hash = routeOf(address);
    link.url = url.href;
    const file = fileBehind(link.url);
    if (file) this.#viewers++;
    if (file && this.#rewrites) [link.listed, link.url] = [link.url, file];

    const first = this.#firstOf(link);
    this.#entries.push(first === undefined ? this.#count(hostOf(url)) : ~first);
    this.#first ??= link;
    this.#last = link;
    if (this.#chunk.push(link) === CHUNK_LINKS) this.#closeChunk();
  }

  refuse(line: number, text: string, reason: ProblemReason): void {
    (isFault(reason) ? this.#faults : this.#skips).add({ line, file: this.file, text, reason });
  }

  note(line: number, text: string, reason: NoteReason): void {
    this.#notes.add({ line, file: this.file, text, reason });
  }

  finish(): { chunks: string[]; index: ListIndex; summary: ListSummary } {
    if (this.#chunk.length > 0) this.#closeChunk();
    this.#addLateChecksums();
    let commonest = { host: '', links: 0 };
    for (const [host, { links }] of this.#hosts) if (links > commonest.links) commonest = { host, links };
    const papers = { links: 0, patterns: new Set<string>() };
    for (const [host, { links }] of this.#hosts) {
      const pattern = isDoiHost(host) ? host : proxyOf(host);
      if (pattern) papers.links += links;
      if (pattern) papers.patterns.add(pattern);
    }
    return {
      chunks: this.#chunks,
      index: { hosts: [...this.#hosts.keys()], entries: Int32Array.from(this.#entries) },
      summary: {
        links: this.#positions.size,
        repeats: this.size - this.#positions.size,
        hosts: this.#hosts.size,
        commonestHost: commonest.host,
        first: this.#first,
        last: this.#last,
        hasRanges: this.hasRanges,
        viewers: this.#viewers,
        papers: { links: papers.links, patterns: [...papers.patterns] },
        problems: [...this.#faults.first, ...this.#skips.first].slice(0, REMARKS_SHOWN),
        problemCount: this.#faults.count + this.#skips.count,
        textCount: this.#skips.count,
        notes: this.#notes.first,
        noteCount: this.#notes.count,
        tables: this.tables,
        hiddenRows: this.hiddenRows,
      },
    };
  }

  #tidy(line: number, link: Link): void {
    const garbled = [link.text, link.author].find(isGarbled);
    if (garbled) this.note(line, garbled, 'garbledTitle');
    if (link.name && isAbsolute(link.name)) this.note(line, link.name, 'absoluteFolder');
    link.text &&= withoutPasswords(link.text);
    link.name &&= withoutPasswords(link.name);
  }

  /** The position of the link that this one repeats. With another checksum it is no repeat, as each must be checked. */
  #firstOf({ url, checksum, identity }: Link): number | undefined {
    let key = identity ?? url;
    const stated = checksum && this.#checksums.get(this.#positions.get(url) ?? -1)?.checksum;
    if (checksum && stated && stated.hex !== checksum.hex) key += ` ${writeChecksum(checksum)}`;
    const first = this.#positions.get(key);
    if (first === undefined) this.#positions.set(key, this.size);
    if (checksum && !this.#checksums.has(first ?? this.size))
      this.#checksums.set(first ?? this.size, { checksum, late: first !== undefined });
    return first;
  }

  #addLateChecksums(): void {
    const opened = new Map<number, Link[]>();
    for (const [position, { checksum, late }] of this.#checksums) {
      const nth = Math.floor(position / CHUNK_LINKS);
      if (late && !opened.has(nth)) opened.set(nth, readChunk(this.#chunks[nth] ?? '[]'));
      if (late) Object.assign(opened.get(nth)?.[position % CHUNK_LINKS] ?? {}, { checksum });
    }
    for (const [nth, links] of opened) this.#chunks[nth] = JSON.stringify(links);
  }

  #count(host: string): number {
    let known = this.#hosts.get(host);
    if (!known) this.#hosts.set(host, (known = { place: this.#hosts.size, links: 0 }));
    known.links++;
    return known.place;
  }

  #closeChunk(): void {
    this.#chunks.push(JSON.stringify(this.#chunk));
    this.#chunk = [];
  }
}

const isGarbled = (text: string | undefined): boolean => text?.includes('\uFFFD') ?? false;

export const readChunk = (chunk: string): Link[] => JSON.parse(chunk) as Link[];
