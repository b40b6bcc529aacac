import type { BatchView } from '../../core/batch/batch';
import type { Capture } from '../../core/http/hop';
import { fileResult, type FileResult } from '../../core/link/file-result';
import type { Link } from '../../core/link/link';
import { treatmentOf } from '../../core/link/role';
import { formatOf } from '../../core/output/formats';
import { dated, dayOf } from '../../core/output/template';
import type { Save } from '../../core/queue/effects';
import type { SaveOutcome } from '../../core/queue/events';
import { isChangeOf, marksOf } from '../../core/source/compare';
import type { Destination, SaveJob } from '../destinations/destination';
import type { Destinations } from '../destinations/destinations';
import { stage, type Staging } from '../staging/staging';
import type { Lists } from '../store/lists';
import type { Copies } from './copies';
import { pathOf } from './paths';
import { inFolder } from './receipts';
import type { SavedBefore } from './saved-before';

interface Ports {
  lists: Lists;
  staging: Staging;
  destinations: Destinations;
  savedBefore: SavedBefore;
  copies: Copies;
}

/** Saves one capture as a file, or keeps it for its batch's archive or for the pages that it is a part of. */
export async function saveCapture(
  ports: Ports,
  batch: BatchView,
  save: Save,
  signal: AbortSignal,
): Promise<SaveOutcome> {
  const { lists, savedBefore } = ports;
  const link = await lists.link(save.id);
  if (!treatmentOf(link).isOwn)
    return (await ports.staging.keep(save.id)) ? { kind: 'kept', file: { path: '' } } : { kind: 'lost' };
  const outcome = savedBefore
    .find(batch, link)
    .then((earlier) => put(ports, batch, link, { ...save, earlier }, signal));
  const toFile = (ended: SaveOutcome): FileResult | undefined =>
    ended.kind === 'unchanged'
      ? ended.file
      : ended.kind === 'saved'
        ? fileResult(save.capture, ended.file, ended)
        : undefined;
  savedBefore.expect(batch, link, outcome.then(toFile));
  return outcome;
}

async function put(
  { staging, destinations, savedBefore, copies }: Ports,
  batch: BatchView,
  link: Link,
  { earlier, ...save }: Save & { earlier: FileResult | undefined },
  signal: AbortSignal,
): Promise<SaveOutcome> {
  const [{ id, capture }, { options }] = [save, batch];
  const own = marksOf(link);
  const isArchive = formatOf(options) !== undefined;
  const made = capture.toCopy && (await copies.make(batch, link, save, earlier));
  if (made && made.kind !== 'made') return made;
  const { sha256 } = made?.copy ?? capture;
  const same =
    earlier?.sha256 === sha256
      ? earlier
      : isArchive || earlier
        ? undefined
        : await savedBefore.withBytes(batch, link, sha256);
  if (same)
    return {
      kind: 'unchanged',
      file: { ...fileResult(capture, { path: same.path, ...own }, made), fetchedAt: same.fetchedAt },
    };

  const isChanged = earlier !== undefined && isChangeOf(earlier, capture);
  const how = { copy: made?.copy, isChanged, isUnread: made && !made.copy ? true : undefined };
  const wanted = made?.path ?? pathOf(batch, id, link, capture);
  const destination = destinations.of(options);
  const { path, older } =
    isChanged && !isArchive ? placeBeside(earlier, wanted, capture, batch, destination) : { path: wanted };
  if (isArchive) {
    // The batch may have become an archive while this file's dialog was open.
    await destinations.forget(id);
    if (made?.bytes) await stage(staging, id, [made.bytes]);
    return (await staging.keep(id)) ? { kind: 'kept', file: { path, ...own }, ...how } : { kind: 'lost' };
  }
  const read: SaveJob['read'] = async () => {
    const bytes = made?.bytes ?? (await staging.read(id));
    return bytes && { bytes, sha256 };
  };
  const saved = await destination.save({ id, key: sha256, folder: options.folder, path, older, read }, signal);
  return saved.kind === 'saved' ? { kind: 'saved', file: { ...saved.file, ...own }, ...how } : saved;
}

/** A changed file gets its day in its name. Where the older version can be moved aside, that one does instead. */
function placeBeside(
  earlier: FileResult,
  wanted: string,
  { reply }: Capture,
  batch: BatchView,
  destination: Destination,
): Pick<SaveJob, 'path' | 'older'> {
  if (!destination.open) return { path: dated(wanted, dayOf(reply.at)) };
  const path = inFolder(batch, earlier.path);
  return { path, older: { sha256: earlier.sha256, aside: dated(path, dayOf(earlier.fetchedAt)) } };
}
