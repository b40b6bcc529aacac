// Where a link's new file goes when it has had one, so that no version is lost.
import type { BatchView } from '../../core/batch/batch';
import type { FileResult, Version } from '../../core/link/file-result';
import type { Link } from '../../core/link/link';
import { dated, dayOf } from '../../core/output/template';
import type { Difference } from '../../core/source/compare';
import type { Saved, SaveJob } from '../destinations/destination';
import { Destinations } from '../destinations/destinations';
import { Items } from '../sources/items';
import { sha256Of, sizeOf, type Bytes } from '../staging/staging';
import type { SiteFile } from '../store/schema';
import { Store } from '../store/store';
import { inFolder } from './receipts';

interface Ports {
  store: Store;
  destinations: Destinations;
  items: Items;
}

export interface Placing {
  id: number;
  batch: BatchView;
  link: Link;
  earlier: FileResult | undefined;
  difference: Difference | undefined;
  /** Other pages lead to it, so it is to stay at its path. */
  isOfSite: boolean;
  /** Where it goes if nothing is in its way. */
  path: string;
  sha256: string;
  fetchedAt: number;
  read: SaveJob['read'];
}

export const versionOf = ({ path, sha256, size, fetchedAt }: Version): Version => ({ path, sha256, size, fetchedAt });
const distinct = (versions: Version[]): Version[] => [...new Map(versions.map((one) => [one.path, one])).values()];

/** After a crash it is simply called again. */
export async function saveVersion(
  ports: Ports,
  placing: Placing,
  signal: AbortSignal,
): Promise<Saved & { difference?: Difference }> {
  const { id, batch, link, earlier, difference, isOfSite, sha256, read } = placing;
  const [{ folder, again }, destination] = [batch.options, ports.destinations.of(batch.options)];
  const save = async (place: Pick<SaveJob, 'path' | 'replaces'>, older: Version[]): Promise<Saved> => {
    const saved = await destination.save({ id, key: sha256, folder, ...place, read }, signal);
    return saved.kind === 'saved' && older.length > 0
      ? { ...saved, file: { ...saved.file, older: distinct(older).filter(({ path }) => path !== saved.file.path) } }
      : saved;
  };
  // A file that the user has deleted or changed has its older versions still.
  const last = earlier ?? (await ports.items.of(batch))?.fileOf(link);
  const path = last && inFolder(batch, last.path);
  const noted = path !== undefined && (again ?? isOfSite) ? await ports.store.siteFiles.find(folder, path) : undefined;
  const older = [...(last?.older ?? []), ...(noted?.older ?? [])];
  // The worker may have ended just after it had taken the older one's place.
  if (!earlier && path !== undefined && noted?.older?.some((one) => one.sha256 === last?.sha256))
    return { ...(await save({ path }, older)), difference: 'changed' };
  if (!earlier || path === undefined) return save({ path: placing.path }, older);

  const mayReplace = isOfSite || (destination.keepsPlainNames === true && difference === 'changed');
  const there = mayReplace ? await ownBytesAt(ports, placing, earlier, noted) : undefined;
  if (!there)
    return save({ path: difference === 'mended' ? placing.path : dated(placing.path, dayOf(placing.fetchedAt)) }, [
      ...older,
      versionOf(earlier),
    ]);

  // A copy that was only just made, and a better one of the same, are one version.
  const isOneVersion = difference === 'mended' && earlier.fetchedAt >= batch.record.createdAt;
  if (!isOneVersion && ![sha256, ...older.map((one) => one.sha256)].includes(there.sha256)) {
    const job = {
      id,
      key: `older ${there.sha256}`,
      folder,
      path: dated(path, dayOf(earlier.fetchedAt)),
      read: async () => there,
    };
    const aside = await destination.save(job, signal);
    if (aside.kind !== 'saved') return aside;
    const size = sizeOf(there.bytes);
    older.push({ path: aside.file.path, sha256: there.sha256, size, fetchedAt: earlier.fetchedAt });
    await ports.store.siteFiles.put({
      file: { place: folder, path, sha256: there.sha256, size, ...noted, older: distinct(older) },
    });
  }
  return save({ path, replaces: true }, older);
}

/** What lies at the earlier file's path, if Mosey can get at it and it is sure to be Mosey's own. */
async function ownBytesAt(
  { store, destinations }: Ports,
  { batch, sha256: fresh }: Placing,
  earlier: FileResult,
  noted: SiteFile | undefined,
): Promise<{ bytes: Bytes; sha256: string } | undefined> {
  const destination = destinations.of(batch.options);
  const bytes = destination.open
    ? await destination.open(earlier.path)
    : noted && (await store.siteFiles.bytesOf(noted));
  const sha256 = bytes && (await sha256Of(bytes));
  return bytes && sha256 && [earlier.sha256, noted?.sha256, fresh].includes(sha256) ? { bytes, sha256 } : undefined;
}
