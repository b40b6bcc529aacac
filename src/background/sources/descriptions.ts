import type { BatchView } from '../../core/batch/batch';
import { notedOf } from '../../core/library/entry';
import type { FileResult } from '../../core/link/file-result';
import { batchFileId } from '../../core/link/id';
import { inPlace } from '../../core/names/paths';
import type { BatchOptions, ReceiptPair } from '../../core/output/batch-options';
import {
  descriptionPath,
  isOfLaterFormat,
  MAX_DESCRIPTION_BYTES,
  readDescription,
  writeDescription,
  type Described,
} from '../../core/source/description';
import { hasNews } from '../../core/source/source';
import { runOf } from '../../core/view/batch-rows';
import { wholeSha256 } from '../../platform/threads/sha256';
import type { Saved } from '../destinations/destination';
import type { Member } from '../../core/source/members';
import { Destinations } from '../destinations/destinations';
import { inFolder } from '../outputs/receipts';
import { Store } from '../store/store';
import type { Inventory } from './inventory';

interface Ports {
  store: Store;
  destinations: Destinations;
}

const moved = (file: FileResult, to: (path: string) => string): FileResult => ({
  ...file,
  path: to(file.path),
  older: file.older?.map((one) => ({ ...one, path: to(one.path) })),
});

/** Writes what a source has into its folder, if that is not what it says already. */
export async function describe(
  { store, destinations }: Ports,
  batch: BatchView,
  { current, unseen, site }: Inventory,
  receipts: ReceiptPair | undefined,
  signal: AbortSignal,
): Promise<Saved | undefined> {
  const { folder, sourceKey, again } = batch.options;
  if (!sourceKey || current.length + unseen.length === 0) return undefined;
  const [destination, path] = [destinations.of(batch.options), descriptionPath(sourceKey)];
  const last = await store.siteFiles.find(folder, path);
  const condition =
    last &&
    (await destination.conditionOf?.({
      path: inPlace(folder, path),
      sha256: last.sha256,
      size: last.size,
      isForeign: true,
    }));
  const isThere = last && (condition ? condition === 'same' : again);
  // Receipts that stand as they were show that no file has changed.
  if (isThere && receipts && receipts.gist === again?.receipts?.gist && !hasNews(runOf(batch.summary).news))
    return undefined;

  // A later release has written it, and knows more than this one could put in its place.
  const other = isThere ? undefined : await destination.open?.(inPlace(folder, path));
  if (other && isOfLaterFormat(await other.slice(0, 100).text())) return undefined;

  const pages = new Map(site.map((one) => [one.path, one.page?.open]));
  const itemOf = (file: FileResult, isGone?: boolean): Described['items'][number] => {
    const own = moved(file, (one) => inFolder(batch, one));
    return { file: own, isGone, links: pages.get(own.path) };
  };
  // What a run has not seen is gone, unless it could not be told. Either way, nobody need be told again.
  const described = [...current.map((file) => itemOf(file)), ...unseen.map((file) => itemOf(file, true))];
  const shared = site.flatMap((one) => (one.page ? [] : { path: one.path, sha256: one.sha256, size: one.size }));
  const bytes = new TextEncoder().encode(writeDescription({ items: described, shared, receipts }));
  const file = {
    place: folder,
    path,
    sha256: await wholeSha256(bytes),
    size: bytes.length,
  };
  if (last?.sha256 === file.sha256 && isThere) return undefined;
  const job = {
    id: batchFileId(batch.id, 'description'),
    key: file.sha256,
    folder,
    path: file.path,
    replaces: true,
    mayAsk: true,
  };
  const saved = await destination.save({ ...job, read: async () => ({ bytes, sha256: file.sha256 }) }, signal);
  if (saved.kind === 'saved') await store.siteFiles.put({ file });
  return saved;
}

/** Takes what a folder says of a source into history. Undefined if it says nothing that Mosey can read. */
export async function takeOver(
  { store, destinations }: Ports,
  options: BatchOptions,
): Promise<{ members: Member[]; receipts?: ReceiptPair } | undefined> {
  const { folder, sourceKey = '' } = options;
  const blob = await destinations
    .of(options)
    .open?.(inPlace(folder, descriptionPath(sourceKey)))
    .catch(() => undefined);
  const described = blob && blob.size <= MAX_DESCRIPTION_BYTES ? readDescription(await blob.text()) : undefined;
  if (!described) return undefined;
  const { items, shared, receipts } = described;
  await store.history.add(
    folder,
    items.map(({ file }) => moved(file, (path) => inPlace(folder, path))),
  );
  await store.libraryNotes.add(
    items.map(({ file }) =>
      notedOf(
        moved(file, (path) => inPlace(folder, path)),
        options,
      ),
    ),
  );
  const pages = items.flatMap(({ file: { path, sha256, size, link }, links }) =>
    links ? { path, sha256, size, page: { link, open: links } } : [],
  );
  await Promise.all([...pages, ...shared].map((file) => store.siteFiles.put({ file: { ...file, place: folder } })));
  return { members: items.map(({ file: { link, identity }, isGone }) => ({ url: link, identity, isGone })), receipts };
}
