import type { BatchView } from '../../core/batch/batch';
import { SHARED_FOLDER } from '../../core/copy/shared';
import type { FileResult } from '../../core/link/file-result';
import { identityOf } from '../../core/link/link';
import { inPlace } from '../../core/names/paths';
import { CONTENTS_NAME } from '../../core/output/contents';
import { formatOf } from '../../core/output/formats';
import type { Known } from '../../core/output/known';
import { takeOf } from '../../core/take/takes';
import { inFolder, Receipts } from '../outputs/receipts';
import type { SiteFile } from '../store/schema';
import { Store } from '../store/store';
import { Items } from './items';

interface Ports {
  store: Store;
  receipts: Receipts;
  items: Items;
}

/** All that a source has written into its folder, receipts aside. Paths are those of history. */
export interface Inventory {
  /** The newest version of each item that its latest run has saved or found unchanged, and of each other. */
  current: FileResult[];
  unseen: FileResult[];
  /** Older versions, shared parts and archives. */
  others: Known[];
  /** What is noted of its site's pages and shared parts. */
  site: SiteFile[];
}

export async function inventoryOf({ store, receipts, items }: Ports, batch: BatchView): Promise<Inventory> {
  const { options, record } = batch;
  if (formatOf(options))
    return {
      current: [],
      unseen: [],
      site: [],
      others: [...(options.again?.archives ?? []), ...record.written.flatMap(({ archive }) => archive ?? [])],
    };
  const [current, seen, known] = [[] as FileResult[], new Set<string>(), await items.of(batch)];
  for await (const rows of receipts.rows(batch))
    for (const { link, result, isRepeat } of rows) {
      if (!result?.file || isRepeat) continue;
      seen.add(identityOf(link));
      current.push(result.file);
    }
  const unseen = Array.from(known?.members ?? []).flatMap(
    ([key, member]) => (seen.has(key) ? undefined : known?.fileOf(member)) ?? [],
  );
  const paths = new Set([...current, ...unseen].map(({ path }) => inFolder(batch, path)));
  const site = [];
  for await (const files of takeOf(options).layout === 'site' ? store.siteFiles.in(options.folder) : [])
    site.push(
      ...files.filter(({ path }) => paths.has(path) || path === CONTENTS_NAME || path.startsWith(`${SHARED_FOLDER}/`)),
    );
  const shared = site.filter(({ path }) => path.startsWith(`${SHARED_FOLDER}/`));
  const others = [
    ...[...current, ...unseen].flatMap(({ older = [] }) => older),
    ...shared.map(({ path, sha256, size }) => ({ path: inPlace(options.folder, path), sha256, size })),
  ];
  return { current, unseen, others, site };
}
