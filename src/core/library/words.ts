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

/** The words around the first hit in a text. None if it has none. */
export function excerptOf(text: string, phrases: Phrase[]): Excerpt | undefined {
  const patternOf = ({ words, isOpen }: Phrase): string => {
    const isSpaced = (word = ''): boolean => word.search(UNSPACED) < 0;
    const [before, after] = [
      isSpaced(words[0]) ? '(?<![a-z\\d])' : '',
      isSpaced(words.at(-1)) && !isOpen ? '(?![a-z\\d])' : '',
    ];
    return before + words.join('[^\\p{L}\\p{N}]{0,9}') + after;
  };
  const hits = new RegExp(phrases.map(patternOf).join('|'), 'gu');
  const passage = phrases.length > 0 ? text.split('\n').find((one) => folded(one).search(hits) >= 0) : undefined;
  if (passage === undefined) return undefined;

  // Folding changes lengths, so each sign is folded alone, and its place is kept.
  let [plain, at] = ['', 0];
  const places: number[] = [];
  const whole = passage.normalize('NFC');
  for (const sign of whole) {
    plain += folded(sign);
    while (places.length < plain.length) places.push(at);
    at += sign.length;
  }
  const cuts = Array.from(plain.matchAll(hits)).flatMap(({ 0: hit, index }) => [
    places[index] ?? at,
    places[index + hit.length] ?? at,
  ]);
  const [from, to] = [
    Math.max(0, (cuts[0] ?? 0) - AROUND_CHARACTERS),
    Math.min(at, (cuts[1] ?? 0) + 2 * AROUND_CHARACTERS),
  ];
  const inside = cuts.filter((_, nth) => (cuts[nth + 1 - (nth % 2)] ?? at) <= to);
  const pieces = [from, ...inside].map((start, nth) => whole.slice(start, inside[nth] ?? to));
  if (from > 0) pieces[0] = `…${pieces[0]?.replace(/^\S{1,20} /, '')}`;
  return to < at ? pieces.with(-1, `${pieces.at(-1)}…`) : pieces;
}
