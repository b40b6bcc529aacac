import type { BatchView } from '../../core/batch/batch';
import { SHARED_FOLDER } from '../../core/copy/shared';
import { serverDateOf } from '../../core/link/file-result';
import { contentOf, SAMPLE_BYTES, type Content, type Entry } from '../../core/output/entry';
import { formatOf } from '../../core/output/formats';
import { MANIFEST_HEADER, manifestRows, receiptNames, sumLine } from '../../core/output/receipts';
import { openingOf, piecesOf, type Bytes, type Staging } from '../staging/staging';
import { pathInFolder, type Receipts, type Row } from './receipts';
import { SiteWriter } from './site/site-writer';

/** Small bodies are read from the store this many at a time. */
const READ_AHEAD = 32;

export interface Gathering {
  batch: BatchView;
  withReceipts: boolean;
  receipts: Receipts;
  staging: Staging;
  siteWriter: SiteWriter;
  /** Takes the positions of links whose bodies have gone. */
  lost: number[];
}

/** What a batch's next archive holds, in the list's order. */
export async function* entriesOf(gathering: Gathering): AsyncGenerator<Entry> {
  const { batch, receipts, siteWriter, withReceipts } = gathering;
  const { written } = batch.record;
  // As strings, built up piece by piece, the receipts would take several times the memory.
  const encoder = new TextEncoder();
  const [manifest, sums] = [[encoder.encode(MANIFEST_HEADER)], [] as Uint8Array[]];
  const asParts = new Set<string>();
  const pathOf = (row: Row): string | undefined =>
    row.result?.archive === written.length ? row.entry : pathInFolder(batch, written, row);
  for await (const rows of receipts.rows(batch, pathOf, formatOf(batch.options)?.holds === 'replies')) {
    let lines = '';
    for await (const [{ entry = '', result }, content] of bodiesOf(gathering, rows)) {
      if (entry.startsWith(SHARED_FOLDER)) asParts.add(entry);
      lines += sumLine(result?.file?.sha256 ?? '', entry);
      yield {
        path: entry,
        modifiedAt: serverDateOf(result?.file ?? {}) ?? result?.file?.fetchedAt ?? Date.now(),
        content,
        capture: result?.capture,
      };
    }
    if (!withReceipts) continue;
    manifest.push(encoder.encode(manifestRows(rows)));
    sums.push(encoder.encode(lines));
  }
  for await (const { sha256, ...entry } of siteWriter.entries(batch, asParts)) {
    if (sha256) sums.push(encoder.encode(sumLine(sha256, entry.path)));
    yield entry;
  }
  if (!withReceipts) return;
  const names = receiptNames(written.length + 1);
  yield { path: names.manifest, modifiedAt: Date.now(), content: contentOf(manifest) };
  yield { path: names.sums, modifiedAt: Date.now(), content: contentOf(sums) };
}

/** The bodies of those rows that wait for this archive. */
async function* bodiesOf({ batch, staging, lost }: Gathering, rows: Row[]): AsyncGenerator<[Row, Content]> {
  const waiting = rows.filter(({ position }) => batch.table.has(position, 'unwritten'));
  const read = async (row: Row): Promise<[Row, Bytes | undefined]> => [
    row,
    await staging.read(batch.idAt(row.position)),
  ];
  const readFrom = (from: number): Promise<[Row, Bytes | undefined][]> =>
    Promise.all(waiting.slice(from, from + READ_AHEAD).map(read));
  let next = readFrom(0);
  for (let from = 0; from < waiting.length; from += READ_AHEAD) {
    const group = await next;
    // The store reads the next group while this one is written. Its failure is met at the next `await`.
    (next = readFrom(from + READ_AHEAD)).catch(() => {});
    for (const [row, bytes] of group) {
      const content = bytes && (await contentIn(bytes));
      if (content && content.size === row.result?.file?.size) yield [row, content];
      else lost.push(row.position);
    }
  }
}

export async function contentIn(bytes: Bytes): Promise<Content> {
  const opening = await openingOf(bytes, SAMPLE_BYTES);
  return bytes instanceof Blob
    ? { size: bytes.size, opening, chunks: () => piecesOf(bytes) }
    : { size: bytes.length, opening, chunks: () => [bytes] };
}
