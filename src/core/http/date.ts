const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const TIME = String.raw`(?<hour>[01]\d|2[0-3]):(?<minute>[0-5]\d):(?<second>[0-5]\d|60)`;
const FORMS = [
  // Sun, 06 Nov 1994 08:49:37 GMT and Sunday, 06-Nov-94 08:49:37 GMT
  String.raw`^[a-z]+, (?<day>\d\d?)[ -](?<month>[a-z]{3})[ -](?<year>\d\d|\d{4}) ${TIME} (GMT|UTC|\+0000)$`,
  // Sun Nov  6 08:49:37 1994
  String.raw`^[a-z]{3} (?<month>[a-z]{3}) +(?<day>\d\d?) ${TIME} (?<year>\d{4})$`,
].map((form) => new RegExp(form, 'i'));

/**
 * Reads the three date forms of RFC 9110, 5.6.7. `Date.parse` will not do: it takes the third for local time,
 * and makes dates out of nonsense. `now` settles the century of a two-digit year.
 */
export function parseHttpDate(text: string | undefined, now: number): number | undefined {
  const parts = FORMS.map((form) => form.exec(text?.trim() ?? '')?.groups).find(Boolean);
  const month = MONTHS.indexOf(parts?.month?.toLowerCase() ?? '');
  if (!parts || month < 0) return undefined;

  let year = Number(parts.year);
  if (year < 100) {
    const latestYear = new Date(now).getUTCFullYear() + 50;
    year = latestYear - ((latestYear - year) % 100);
  }
  const day = Number(parts.day);
  if (new Date(Date.UTC(year, month, day)).getUTCDate() !== day) return undefined;
  return Date.UTC(year, month, day, Number(parts.hour), Number(parts.minute), Number(parts.second));
}
