import type { Tag } from './tree';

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
  /** What its content says without words or an address on the web: a mail address, a drawing, that something is struck out. */
  readonly marks: string[] = [];
  #open = '';
  #isAside = false;

  add(text: string, isAside: boolean): void {
    if (isAside !== this.#isAside) this.#end();
    this.#isAside = isAside;
    this.#open += text;
  }

  /** Told of each element in its content. */
  note({ name, attributes: { href, src, d, points } }: Tag): void {
    const mark = name === 'a' ? href : name === 'img' ? src : undefined;
    if (mark !== undefined && /^(mailto|tel|magnet|ftp|data):/i.test(mark)) this.marks.push(mark);
    else if (d ?? points) this.marks.push(d ?? points ?? '');
    else if (name === 'del' || name === 's' || name === 'strike')
      this.marks.push(`struck ${this.main.at(-1)} ${this.#open}`);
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
