// manifest.csv and SHA256SUMS: what was fetched, from where and when.
import { csvHeader, csvRows } from '../base/csv';
import { serverDateOf } from '../link/file-result';
import type { LeftOutReason } from '../link/left-out';
import { citedAs, type Link } from '../link/link';
import type { Result } from '../link/state';
import { isFailure, type LinkStatus } from '../link/status';

export interface ReceiptRow {
  link: Link;
  status: LinkStatus;
  reason?: LeftOutReason;
  flagged: boolean;
  result: Result | undefined;
  /** Relative to the receipts. */
  path: string | undefined;
}

export const MANIFEST_HEADER = csvHeader([
  'link',
  'final URL',
  'outcome',
  'HTTP status',
  'path',
  'bytes',
  'type',
  'SHA-256',
  'time (UTC)',
  'source page',
  'source title',
  'title',
  'authors',
  'published',
  'server date (UTC)',
  'left out as',
]);

/** The nth pair of receipts in a folder, from 1. */
export function receiptNames(nth: number): { manifest: string; sums: string } {
  const suffix = nth > 1 ? `-${nth}` : '';
  return { manifest: `manifest${suffix}.csv`, sums: `SHA256SUMS${suffix}` };
}

export const sumLine = (sha256: string, path: string): string => `${sha256}  ${path}\n`;

/** Receipts get shared, and signatures and tickets live in queries. */
const withoutQuery = (url: string | undefined): string | undefined => url?.replace(/(\?|;jsessionid=).*/i, '?…');

const inWords = (name: string): string => name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

/** Outcomes are for programs too, so they are not translated. */
function outcomeOf({ status, flagged, result }: ReceiptRow): string {
  const words = inWords(status);
  if (status === 'unstarted' || status === 'started') return 'waiting';
  if (isFailure(status)) return `failed: ${words}`;
  return [
    words,
    result?.file?.asIs && 'anyway',
    result?.file?.archivedOn && `(archived copy of ${result.file.archivedOn})`,
    flagged && '(same as another link)',
  ]
    .filter(Boolean)
    .join(' ');
}

export function manifestRows(rows: ReceiptRow[]): string {
  return csvRows(
    rows.map((row) => {
      const { link, result, path } = row;
      const { file, failure, attempts = [] } = result ?? {};
      const { text, author, authors = [author], published, year } = citedAs(link, file?.citation);
      const modifiedAt = file && serverDateOf(file);
      const last = attempts.at(-1);
      const at = file?.fetchedAt ?? last?.at;
      return [
        link.listed ?? link.url,
        withoutQuery(file?.url ?? failure?.url),
        outcomeOf(row),
        last?.status ?? failure?.status ?? file?.status,
        path,
        file?.size,
        file?.type,
        file?.sha256,
        at === undefined ? undefined : new Date(at).toISOString(),
        withoutQuery(link.page?.url),
        link.page?.title,
        text,
        authors.join('; '),
        published ?? year,
        modifiedAt === undefined ? undefined : new Date(modifiedAt).toISOString(),
        row.reason && inWords(row.reason),
      ];
    }),
  );
}
