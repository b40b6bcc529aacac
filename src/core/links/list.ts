import { MAX_LINK_LENGTH, MAX_LINKS } from '../limits';
import { hostOf, httpUrl } from './address';

export interface Link {
  url: string;
}

/** All that the queue needs to know of a list, at four bytes a link. */
export interface ListIndex {
  hosts: string[];
  /** For each position, its host's place in `hosts`; for a repeat, `~position` of the first occurrence. */
  entries: Int32Array;
}

/** A line that gave no link, and why. */
export interface Problem {
  line: number;
  text: string;
  reason: 'notAnAddress' | 'scheme' | 'tooLong';
}

export interface ListSummary {
  links: number;
  repeats: number;
  hosts: number;
  commonestHost: string;
  /** The first few of `problemCount`. */
  problems: Problem[];
  problemCount: number;
}

/** Stops the reading of a whole list. */
export class ListRefused extends Error {
  constructor(readonly reason: 'tooManyLinks') {
    super(reason);
  }
}

export const CHUNK_LINKS = 500;
const PROBLEMS_SHOWN = 100;

/** Gathers links in order, finds the repeats, and packs them in chunks. */
export class ListBuilder {
  readonly #chunks: string[] = [];
  #chunk: Link[] = [];
  readonly #entries: number[] = [];
  readonly #positions = new Map<string, number>();
  readonly #hosts = new Map<string, { place: number; links: number }>();
  readonly #problems: Problem[] = [];
  #problemCount = 0;

  add(line: number, text: string): void {
    if (text.length > MAX_LINK_LENGTH) return this.refuse(line, text, 'tooLong');
    const url = httpUrl(text);
    if (!url)
      return this.refuse(
        line,
        text,
        /^[a-z][\w+-]*:\S/i.test(text) && !/^http/i.test(text) ? 'scheme' : 'notAnAddress',
      );
    if (this.#entries.length === MAX_LINKS) throw new ListRefused('tooManyLinks');

    url.hash = '';
    const first = this.#positions.get(url.href);
    if (first === undefined) this.#positions.set(url.href, this.#entries.length);
    this.#entries.push(first === undefined ? this.#count(hostOf(url)) : ~first);
    if (this.#chunk.push({ url: url.href }) === CHUNK_LINKS) this.#closeChunk();
  }

  refuse(line: number, text: string, reason: Problem['reason']): void {
    if (this.#problemCount++ < PROBLEMS_SHOWN) this.#problems.push({ line, text: text.slice(0, 120), reason });
  }

  finish(): { chunks: string[]; index: ListIndex; summary: ListSummary } {
    if (this.#chunk.length > 0) this.#closeChunk();
    let commonest = { host: '', links: 0 };
    for (const [host, { links }] of this.#hosts) if (links > commonest.links) commonest = { host, links };
    return {
      chunks: this.#chunks,
      index: { hosts: [...this.#hosts.keys()], entries: Int32Array.from(this.#entries) },
      summary: {
        links: this.#positions.size,
        repeats: this.#entries.length - this.#positions.size,
        hosts: this.#hosts.size,
        commonestHost: commonest.host,
        problems: this.#problems,
        problemCount: this.#problemCount,
      },
    };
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

export const readChunk = (chunk: string): Link[] => JSON.parse(chunk) as Link[];
