// What differs between two showings of one page.

/** Without references, addresses of machines, times and countdowns. */
export function withoutIncidentals(text: string): string {
  const isIncidental = (word: string): boolean =>
    /\d/.test(word) && (word.length >= 12 || /^\d+[.:]\d+[.:]\d/.test(word));
  return text
    .replace(/[\w.:-]+/g, (word) => (isIncidental(word) ? '' : word))
    .replace(/\b\d+(\.\d+)? ?(ms|s|sec|min|hour)[a-z]*\b/gi, '');
}

/** Without long references, times of day to the second, and how long a server took. */
export const withoutTokens = (text: string): string =>
  text
    .replace(/[\w-]{10,}/g, (word) =>
      (word.length >= 16 && /\d/.test(word) && !word.includes('_')) || /^\d{10,13}$/.test(word) ? '' : word,
    )
    .replace(/\d\d:\d\d:\d\d|\b\d+\.\d+ ?(ms|s|sec|seconds)\b/gi, '');
