import { csvHeader, csvRows } from '../base/csv';
import { writeChecksum } from '../http/digest';
import type { Link } from '../link/link';
import { refererFor } from '../trust/referer';
import { withoutPasswords } from '../url/address';
import { EXPORT_COLUMNS, EXPORT_MARK, type LinkFormat } from './export-formats';

export function exportHeader(format: LinkFormat, withReasons = false): string {
  return format === 'csv'
    ? csvHeader(withReasons ? [...EXPORT_COLUMNS, 'reason'] : EXPORT_COLUMNS)
    : `${EXPORT_MARK}\n`;
}

/** Passwords are left out. `reasons` has one for each link: in a column, or as a comment wherever it changes. */
export function exportLinks(links: Link[], format: LinkFormat, reasons?: string[]): string {
  const comment = (nth: number): string =>
    reasons?.[nth] === reasons?.[nth - 1] ? '' : `# ${reasons?.[nth]?.replace(/\s/g, ' ')}\n`;
  if (format === 'text') return links.map(({ url, listed }, nth) => `${comment(nth)}${listed ?? url}\n`).join('');
  const rows = links.map((link) => [
    link.url,
    link.name,
    link.checksum && writeChecksum(link.checksum),
    refererFor(link, [], link.url),
    link.text && withoutPasswords(link.text),
  ]);
  if (format === 'csv') return csvRows(reasons ? rows.map((row, nth) => [...row, reasons[nth]]) : rows);

  return rows
    .map(([url, name, checksum, referer], nth) => {
      const options = Object.entries({
        [name?.endsWith('/') ? 'dir' : 'out']: name?.replace(/\/$/, ''),
        checksum,
        referer,
      });
      return `${comment(nth)}${[url, ...(links[nth]?.mirrors ?? [])].join('\t')}\n${options.map(([key, value]) => (value ? `  ${key}=${value.replace(/\s/g, ' ')}\n` : '')).join('')}`;
    })
    .join('');
}
