const LANGUAGES = 'en de fr es it pt nl sv pl cs ru tr'.split(' ');
const MOST_CHARACTERS = 200;

let names: Set<string> | undefined;

/** Of months and days, in full and short, alone and in a date. */
function namesOfDates(): Set<string> {
  const days = Array.from({ length: 12 }, (_, nth) => Date.UTC(2001, nth, 1 + (nth % 3)));
  const formats = (['long', 'short'] as const).flatMap((form): Intl.DateTimeFormatOptions[] => [
    { month: form },
    { month: form, weekday: form, day: 'numeric' },
  ]);
  const written = LANGUAGES.flatMap((language) =>
    formats.flatMap((format) => {
      const writer = new Intl.DateTimeFormat(language, { ...format, timeZone: 'UTC' });
      return days.flatMap((day) =>
        writer.formatToParts(day).filter(({ type }) => type === 'month' || type === 'weekday'),
      );
    }),
  );
  return new Set(written.flatMap(({ value }) => value.toLowerCase().match(/\p{L}{2,}/u) ?? []));
}

/** A passage without what a calendar fills its empty pages with: a day's cell, and the numbers and names of a date. */
export function withoutDates(passage: string): string {
  if (/^\d\d?$/.test(passage)) return '';
  if (passage.length > MOST_CHARACTERS || !/(?<!\d)(1[5-9]|2\d)\d\d(?!\d)/.test(passage)) return passage;
  const known = (names ??= namesOfDates());
  // A year alone may be any number.
  const bare = passage.replace(/\p{L}+/gu, (word) => (known.has(word.toLowerCase()) ? '0' : word));
  return bare.replace(/(?<!\d)(\d{1,4}(st|nd|rd|th|[-/.,年月W ]| de ){1,3}){1,4}\d{1,4}(?!\d)[月日]?/g, (date) =>
    /\d{4}/.test(date) ? '' : date,
  );
}
