import { Tokenizer } from 'htmlparser2';
import type { Attributes } from './tree';

export interface TagListener {
  /** `at` is the tag's offset in the source. */
  open(name: string, attributes: Attributes, at: number, closesItself: boolean): void;
  close(name: string): void;
  text(text: string): void;
}

/**
 * For lists: reports the tags of XML or of a bookmarks file just as they are written, with their places, and with names
 * in lower case. It builds no tree, as a list may be 200 MB.
 */
export class TagReader {
  readonly #tokenizer: Tokenizer;
  /** The source from `#offset` on. What lies before `#used` has been reported. */
  #source = '';
  #offset = 0;
  #used = 0;

  constructor(listener: TagListener, xmlMode = false) {
    let tag = { name: '', attributes: {} as Attributes, at: 0 };
    let [attribute, value] = ['', ''];
    const take = (from: number, to: number): string => {
      this.#used = to;
      return this.#source.slice(from - this.#offset, to - this.#offset);
    };
    const skip = (_: number, to: number): void => void (this.#used = to);
    const open = (closesItself: boolean): void => listener.open(tag.name, tag.attributes, tag.at, closesItself);

    this.#tokenizer = new Tokenizer(
      // Or an icon's empty title would turn all that follows into text.
      { xmlMode, recognizeSelfClosing: true },
      {
        onopentagname: (from, to) => (tag = { name: take(from, to).toLowerCase(), attributes: {}, at: from }),
        onattribname: (from, to) => ([attribute, value] = [take(from, to).toLowerCase(), '']),
        onattribdata: (from, to) => (value += take(from, to)),
        onattribentity: (code) => (value += String.fromCodePoint(code)),
        onattribend: () => (tag.attributes[attribute] ??= value),
        onopentagend: () => open(false),
        onselfclosingtag() {
          open(true);
          if (xmlMode) listener.close(tag.name);
        },
        onclosetag: (from, to) => listener.close(take(from, to).toLowerCase()),
        ontext: (from, to) => listener.text(take(from, to)),
        ontextentity: (code) => listener.text(String.fromCodePoint(code)),
        oncdata: (from, to, marks) => listener.text(take(from, to - marks)),
        oncomment: skip,
        ondeclaration: skip,
        onprocessinginstruction: skip,
        onend: () => {},
      },
    );
  }

  write(text: string): this {
    this.#source = this.#source.slice(this.#used - this.#offset) + text;
    this.#offset = this.#used;
    this.#tokenizer.write(text);
    return this;
  }

  end(): void {
    this.#tokenizer.end();
  }
}
