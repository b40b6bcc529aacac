import { hashOf } from '../base/hash';
import type { AttributeTest } from './attribute-tests';
import { mayMatch, type FontFace, type Sheet, type SheetRef } from './sheet';
import type { Skeleton } from './skeleton';

/** Icon fonts draw these, which stand in a sheet and not in the page's text. */
const PRIVATE_USE = { first: 0xe000, last: 0xf8ff };

/** Which of the pictures and fonts in its sheets a page may use. A browser asks for no others either. */
export class Usage {
  readonly #skeleton: Skeleton;
  readonly #mayChange: boolean;
  readonly #sheets = new Set<Sheet>();
  #fonts: string | undefined;
  #characters: number[] | undefined;

  /** `mayChange`: its scripts will run, and can give it any class. */
  constructor(skeleton: Skeleton, mayChange: boolean) {
    this.#skeleton = skeleton;
    this.#mayChange = mayChange && skeleton.hasScripts;
  }

  /** False if the sheet was known. */
  add(sheet: Sheet): boolean {
    return !this.#sheets.has(sheet) && this.#sheets.add(sheet).has(sheet);
  }

  /** Those of all its sheets, each once. */
  get tests(): AttributeTest[] {
    return [
      ...new Map([...this.#sheets].flatMap(({ tests }) => tests.map((test) => [test.id, test] as const))).values(),
    ];
  }

  /** Is the same for pages with the same sheets, on which the same rules may hide something. */
  get likeness(): number {
    const { names, hiders } = this.#skeleton;
    const ofSheet = (sheet: Sheet): string =>
      `${(sheet.hash ??= hashOf(sheet.text))} ${sheet.hiders.flatMap(({ at, selectors }) => (mayMatch(selectors, names) ? at : [])).join()}`;
    return hashOf([...Array.from(this.#sheets, ofSheet), ...hiders].join());
  }

  needs({ is, selectors, face }: SheetRef): boolean {
    if (is === 'spare') return false;
    return face ? this.#usesFont(face) : this.#mayChange || mayMatch(selectors, this.#skeleton.names);
  }

  #usesFont({ family, ranges }: FontFace): boolean {
    const { names } = this.#skeleton;
    this.#fonts ??= [...this.#sheets]
      .flatMap(({ fontUses }) => fontUses.filter(({ selectors }) => this.#mayChange || mayMatch(selectors, names)))
      .map(({ value }) => value)
      .join();
    if (!this.#fonts.includes(family)) return false;
    if (ranges.length === 0) return true;
    const characters = (this.#characters ??= Array.from(
      new Set(`a${this.#skeleton.text}`),
      (one) => one.codePointAt(0) ?? 0,
    ));
    return ranges.some(
      ([first, last]) =>
        (first >= PRIVATE_USE.first && last <= PRIVATE_USE.last) ||
        characters.some((one) => one >= first && one <= last),
    );
  }
}
