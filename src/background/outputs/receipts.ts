import { createSHA256 } from 'hash-wasm';
import type { BatchView } from '../../core/batch/batch';
import type { Written } from '../../core/batch/record';
import { identityOf, type Link } from '../../core/link/link';
import type { Result } from '../../core/link/state';
import { isFailure, outcomeOf } from '../../core/link/status';
import { Claims } from '../../core/names/claims';
import { nameOfPath, withSlashes } from '../../core/names/paths';
import { formatOf } from '../../core/output/formats';
import type { Known } from '../../core/output/known';
import { MANIFEST_HEADER, manifestRows, sumLine, type ReceiptRow } from '../../core/output/receipts';
import { Items } from '../sources/items';
import type { Lists } from '../store/lists';
import type { Store } from '../store/store';

/** A row of the manifest, and where its link stands in the list. */
export interface Row extends ReceiptRow {
  position: number;
  isRepeat: boolean;
  /** Its path inside its archive. */
  entry?: string;
}

/** Reads a batch's results in the list's order, for its archive and its receipts. */
export class Receipts {
  readonly #store: Store;
  readonly #lists: Lists;
  readonly #items: Items;

  constructor(store: Store, lists: Lists, items: Items) {
    this.#items = items;
    this.#store = store;
    this.#lists = lists;
  }

  /** `pathOf` says where a row's file is, as seen from the receipts. */
  async *rows(
    batch: BatchView,
    pathOf: (row: Row) => string | undefined = () => undefined,
    withParts = false,
  ): AsyncGenerator<Row[]> {
    const claims = new Map<number, Claims>();
    const entries = new Map<number, string>();
    for await (const { first, links } of this.#lists.all(batch.id)) {
      if (!withParts && batch.table.isPart(first)) continue;
      const originals = links.map((_, nth) => batch.table.original(first + nth));
      const results = await this.#store.results(originals.map((position) => batch.idAt(position)));
      const rows = [];
      for (const [nth, link] of links.entries()) {
        const [position, original = 0] = [first + nth, originals[nth]];
        const status = batch.table.statusAt(original);
        const result =
          status === 'savedBefore'
            ? await this.#fromHistory(batch, link.url)
            : (current(results[nth], status) ?? (status === 'unchanged' ? await this.asKnown(batch, link) : undefined));
        const { file, archive } = result ?? {};
        // Names in an archive follow from the list's order alone, so they come out the same each time.
        if (file && archive !== undefined && position === original && formatOf(batch.options)?.holds === 'files') {
          if (!claims.has(archive)) claims.set(archive, new Claims());
          entries.set(position, (await claims.get(archive)?.take(0, '', file.path)) ?? file.path);
        }
        const row: Row = {
          position,
          isRepeat: position !== original,
          link,
          status,
          reason: batch.table.reasonAt(original),
          flagged: batch.table.has(original, 'flagged'),
          result,
          entry: entries.get(original),
          path: undefined,
        };
        rows.push({ ...row, path: pathOf(row) });
      }
      yield rows;
    }
  }

  async all(batch: BatchView): Promise<Row[]> {
    const all = [];
    for await (const rows of this.rows(batch)) all.push(...rows);
    return all;
  }

  /** For a link that its list showed to be unchanged, and which so has no result of its own. */
  async asKnown(batch: BatchView, link: Link): Promise<Result> {
    return { id: 0, attempts: [], file: (await this.#items.of(batch))?.fileOf(link) };
  }

  /** Receipts that lie in the batch's folder, beside its files, its archives and these `others`. */
  async beside(
    batch: BatchView,
    written: readonly Written[],
    others: Known[],
  ): Promise<{ manifest: Blob; sums: Blob }> {
    const [manifest, sums] = [[new Blob([MANIFEST_HEADER])], [] as Blob[]];
    const covered = new Set<string>();
    const lineFor = (path: string | undefined, sha256: string | undefined): string => {
      if (!path || !sha256 || covered.has(path)) return '';
      covered.add(path);
      return sumLine(sha256, path);
    };
    for await (const rows of this.rows(batch, (row) => pathInFolder(batch, written, row))) {
      manifest.push(
        new Blob([
          manifestRows(
            rows.map((row) =>
              row.path || row.result?.archive === undefined ? row : { ...row, status: 'started' as const },
            ),
          ),
        ]),
      );
      sums.push(
        new Blob(
          rows.map(({ path, result }) =>
            lineFor(result?.archive === undefined ? path : undefined, result?.file?.sha256),
          ),
        ),
      );
    }
    const archives = written.map(({ archive }) => lineFor(archive && inFolder(batch, archive.path), archive?.sha256));
    const rest = others.map(({ path, sha256 }) => lineFor(inFolder(batch, path), sha256)).join('');
    return { manifest: new Blob(manifest), sums: new Blob([...sums, ...archives, rest]) };
  }

  /** Stands for what those say, without when each link was asked for. */
  async gistOf(batch: BatchView, others: Known[]): Promise<string> {
    const gist = await createSHA256();
    for await (const rows of this.rows(batch))
      gist.update(
        rows.map(({ link, status, result }) => `${identityOf(link)} ${result?.file?.sha256 ?? status}\n`).join(''),
      );
    return gist.update(others.map(({ path }) => path).join()).digest();
  }

  async #fromHistory({ options }: BatchView, link: string): Promise<Result> {
    return { id: 0, attempts: [], file: await this.#store.history.find(options.folder, link) };
  }
}

/** The store may hold a result from before a retry. */
function current(result: Result | undefined, status: Row['status']): Result | undefined {
  return (isFailure(status) ? result?.failure?.cause === status : outcomeOf(status) === 'done') ? result : undefined;
}

export function inFolder({ options: { folder } }: BatchView, path: string): string {
  // The user chose another place, whose path may hold their name.
  if (/^([/\\]|[a-z]:)/i.test(path)) return nameOfPath(withSlashes(path));
  return folder && path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path;
}

/** None for a link that is in no archive yet. */
export function pathInFolder(
  batch: BatchView,
  written: readonly Written[],
  { result, entry, status }: Row,
): string | undefined {
  // An unchanged file of an archive lies in an earlier one.
  const loose = formatOf(batch.options) && status === 'unchanged' ? undefined : result?.file?.path;
  const path = result?.archive === undefined ? loose : written[result.archive]?.archive?.path;
  return path && [inFolder(batch, path), entry].filter(Boolean).join('/');
}
