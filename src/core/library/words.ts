// Text as it is searched: without case and accents, and with each sign of Chinese or Japanese as a word of its own.

const UNSPACED = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uac00-\ud7af]/g;
const LETTERS: Record<string, string | undefined> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
};
const AROUND_CHARACTERS = 90;

export const folded = (text: string): string =>
  /^[ -~\n]*$/.test(text)
    ? text.toLowerCase()
    : text
        .normalize('NFKD')
        .toLowerCase()
        .replace(/[\u0300-\u036f\u00ad]/g, '')
        .replace(/[ßæœøłđıς]/g, (one) => LETTERS[one] ?? one)
        .normalize('NFC');

export const searchable = (text: string): string => folded(text).replace(UNSPACED, ' $& ');

/** Words that must stand together. `isOpen`: the last may still go on, as it is being typed. */
export interface Phrase {
  words: string[];
  isOpen: boolean;
}

/** Each word of a search must be there, and words in quotes must stand together. */
export function phrasesIn(search: string): Phrase[] {
  return Array.from(search.slice(0, 500).matchAll(/["“„«]([^"“”»]*)(["“”»]?)|[^\s"“„«]+/g)).flatMap(
    ([all, quoted, end]) => {
      const words = searchable(quoted ?? all).match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
      return words.length > 0 ? { words, isOpen: !end && (words.at(-1) ?? '').length > 1 } : [];
    },
  );
}

/** In the query language of FTS5. A word has no sign that means anything there. */
export const queryOf = (phrases: Phrase[]): string =>
  phrases.map(({ words, isOpen }) => `"${words.join(' ')}"${isOpen ? '*' : ''}`).join(' ');

/** Pieces of a text, of which every second is a hit. */
export type Excerpt = string[];

/** Where each hit in a passage starts and ends, in turn. */
function cutsIn(passage: string, phrases: Phrase[]): number[] {
  const words = Array.from(passage.matchAll(/[\p{L}\p{N}\p{M}\u00ad]+/gu)).flatMap(({ 0: run, index }) => {
    let end = index;
    const pieces = run.replace(UNSPACED, ' $& ').split(' ').filter(Boolean);
    return pieces.map((piece) => ({ word: folded(piece), start: end, end: (end += piece.length) }));
  });
  const cuts: number[] = [];
  for (const [at, { start }] of words.entries()) {
    const hit = phrases.find(({ words: wanted, isOpen }) =>
      wanted.every((one, nth) => {
        const { word = '' } = words[at + nth] ?? {};
        return isOpen && nth === wanted.length - 1 ? word.startsWith(one) : word === one;
      }),
    );
    const last = hit && words[at + hit.words.length - 1];
    if (last && start >= (cuts.at(-1) ?? 0)) cuts.push(start, last.end);
  }
  return cuts;
}

/** The words around the first hit in a text. None if it has none. */
export function excerptOf(text: string, phrases: Phrase[]): Excerpt | undefined {
  for (const passage of text.normalize('NFC').split('\n')) {
    const plain = folded(passage);
    const mayHit = phrases.some(({ words }) => words.every((word) => plain.includes(word)));
    const cuts = mayHit ? cutsIn(passage, phrases) : [];
    if (cuts.length > 0) return around(passage, cuts);
  }
  return undefined;
}

function around(passage: string, cuts: number[]): Excerpt {
  const [start = 0, end = 0] = cuts;
  const [from, to] = [Math.max(0, start - AROUND_CHARACTERS), Math.min(passage.length, end + 2 * AROUND_CHARACTERS)];
  const inside = cuts.filter((_, nth) => (cuts[nth + 1 - (nth % 2)] ?? Infinity) <= to);
  const pieces = [from, ...inside].map((at, nth) => passage.slice(at, inside[nth] ?? to));
  if (from > 0) pieces[0] = `…${pieces[0]?.replace(/^\S{1,20} /, '')}`;
  return to < passage.length ? pieces.with(-1, `${pieces.at(-1)}…`) : pieces;
}
