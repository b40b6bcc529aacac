/** What a page, a list or a record says of a work. */
export interface Citation {
  /** Its text on a page, or its title. */
  text?: string;
  /** The first author's family name, and all authors as they were written. */
  author?: string;
  authors?: string[];
  year?: string;
  /** As YYYY-MM-DD. */
  published?: string;
  doi?: string;
}

/** `authors` are "Family, Given" or "Given Family", with semicolons between them. */
export function citationOf(authors = '', date = '', title = ''): Citation {
  const all = authors.split(';').flatMap((one) => one.trim() || []);
  return {
    author: all[0]?.split(',', 1).join().trim() || undefined,
    authors: all.length > 0 ? all : undefined,
    year: /\d{4}/.exec(date)?.[0],
    published: dayIn(date),
    text: title || undefined,
  };
}

function dayIn(date: string): string | undefined {
  const [, year, month = '', day = ''] = /^\s*(\d{4})[-/](\d\d?)[-/](\d\d?)/.exec(date) ?? [];
  if (year) return `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  // As in feeds and mail. The day is the writer's own, whatever the time zone.
  const at = Date.parse(`${/\b\d\d? [a-z]{3,9} \d{4}/i.exec(date)?.[0] ?? 'never'} UTC`);
  return Number.isNaN(at) ? undefined : new Date(at).toISOString().slice(0, 10);
}

/** "Ann Lee" as "Lee, Ann". */
export const familyFirst = (name: string): string =>
  name.includes(',') ? name : name.trim().replace(/^(.+)\s(\S+)$/, '$2, $1');
