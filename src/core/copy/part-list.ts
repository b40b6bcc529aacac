import { MAX_COPY_BYTES, MAX_LINK_LENGTH, MAX_PARTS } from '../base/limits';
import type { PartLink } from '../link/link';
import type { Lack, PartsReport } from '../link/parts-report';
import type { SourcePage } from '../page/source-page';
import { withoutFragment } from '../url/address';
import { Part } from './part';
import type { SharedFile } from './shared';

const LACKS_KEPT = 20;

/** Undefined for a part that is still to be fetched. */
export type LookUp = (url: string) => Promise<Part | Lack | undefined>;

/** The parts of one copy: those that it has, wants and lacks, within its limits. */
export class PartList {
  readonly wanted: PartLink[] = [];
  /** Those that are to lie beside it, by name. */
  readonly shared = new Map<string, SharedFile>();
  readonly #lookUp: LookUp;
  readonly #parts = new Map<string, Part | Lack | undefined>();
  readonly #lacks = new Map<string, Lack>();
  #bytesLeft = MAX_COPY_BYTES;

  constructor(lookUp: LookUp) {
    this.#lookUp = lookUp;
  }

  get report(): PartsReport {
    const lacks = Array.from(this.#lacks, ([url, why]) => ({ url, why }));
    return { total: this.#parts.size, missing: lacks.length, lacks: lacks.slice(0, LACKS_KEPT) };
  }

  get all(): Part[] {
    return [...this.#parts.values()].filter((one) => one instanceof Part);
  }

  async get(address: string, kind: PartLink['kind'], page: SourcePage, isOptional = false): Promise<Part | undefined> {
    const url = withoutFragment(address);
    if (!this.#parts.has(url)) {
      // Sheets come first and matter most, so they have room of their own.
      const isTooMany = this.#parts.size >= MAX_PARTS && (kind !== 'style' || this.#parts.size >= 2 * MAX_PARTS);
      const found = isTooMany ? 'tooMany' : url.length > MAX_LINK_LENGTH ? 'tooLarge' : await this.#lookUp(url);
      if (typeof found === 'string' && isOptional) return undefined;
      this.#parts.set(url, found);
      if (found === undefined) this.wanted.push({ role: 'part', kind, url, page });
      if (typeof found === 'string') this.#lacks.set(url, found);
    }
    return this.find(url);
  }

  find(url: string): Part | undefined {
    const part = this.#parts.get(url);
    return part instanceof Part ? part : undefined;
  }

  has(url: string): boolean {
    return this.#parts.has(url);
  }

  noteTooNested(url: string): undefined {
    this.#lacks.set(url, 'tooNested');
    if (!this.#parts.has(url)) this.#parts.set(url, 'tooNested');
  }

  /** Whether the copy has room for so many bytes of a part. */
  spend(url: string, bytes: number): boolean {
    if (bytes > this.#bytesLeft) this.#lacks.set(withoutFragment(url), 'tooLarge');
    else this.#bytesLeft -= bytes;
    return !this.#lacks.has(withoutFragment(url));
  }

  /** Returns the address by which it is reached from where the `way` to the shared files starts. */
  share(file: SharedFile, way: string): string {
    this.shared.set(file.name, file);
    return way + file.name;
  }
}
