const INLINE = new Set(
  'a span b i em strong code sub sup small abbr time mark u s q cite var kbd samp font tt big bdi wbr ins del'.split(
    ' ',
  ),
);

/** A page's text, by paragraphs, cells and the like. White space is folded. */
export class Passages {
  /** Those of its content, and those of its menus and controls. */
  readonly main: string[] = [];
  readonly aside: string[] = [];
  #open = '';
  #isAside = false;

  add(text: string, isAside: boolean): void {
    if (isAside !== this.#isAside) this.#end();
    this.#isAside = isAside;
    this.#open += text;
  }

  /** Told where an element begins or ends. */
  pass(name: string): void {
    if (!INLINE.has(name)) this.#end();
  }

  #end(): void {
    const passage = this.#open.trim();
    if (passage) (this.#isAside ? this.aside : this.main).push(passage.replace(/\s{2,}|[^\S ]/g, ' '));
    this.#open = '';
  }
}
