import { MAX_PART_BYTES } from '../../core/base/limits';
import type { BatchView } from '../../core/batch/batch';
import { SHARED_FOLDER, sharedName } from '../../core/copy/shared';
import type { Capture } from '../../core/http/hop';
import { fileResult, type FileResult } from '../../core/link/file-result';
import { positionOf } from '../../core/link/id';
import type { Link } from '../../core/link/link';
import { treatmentOf } from '../../core/link/role';
import { inPlace } from '../../core/names/paths';
import { formatOf } from '../../core/output/formats';
import type { Save } from '../../core/queue/effects';
import type { SaveOutcome } from '../../core/queue/events';
import { marksOf, stillThat } from '../../core/source/compare';
import { keyOfPart } from '../../core/take/key';
import type { SaveJob } from '../destinations/destination';
import type { Destinations } from '../destinations/destinations';
import { Items } from '../sources/items';
import { stage, wholeOf, type Staging } from '../staging/staging';
import type { Lists } from '../store/lists';
import { Store } from '../store/store';
import type { Copies, CopyJob, Made } from './copies';
import { pathOf } from './paths';
import { inFolder } from './receipts';
import type { SavedBefore } from './saved-before';
import { SaveAgain, SiteCopy } from './site/site-copy';
import { Sites } from './site/sites';
import { saveVersion, versionOf } from './versions';

interface Ports {
  lists: Lists;
  staging: Staging;
  destinations: Destinations;
  savedBefore: SavedBefore;
  copies: Copies;
  sites: Sites;
  store: Store;
  items: Items;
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
    .then((earlier) => put(ports, batch, link, { ...save, earlier }, signal))
    .catch((error: unknown): SaveOutcome => {
      if (error instanceof SaveAgain) return { kind: 'untried' };
      throw error;
    });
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
  ports: Ports,
  batch: BatchView,
  link: Link,
  save: Save & { earlier: FileResult | undefined },
  signal: AbortSignal,
): Promise<SaveOutcome> {
  const { id, capture } = save;
  const site = await ports.sites.of(batch);
  const isLaidOut = formatOf(batch.options)?.holds !== 'replies';
  const doubled = site && isLaidOut && asDouble(site, link, save);
  if (doubled) return doubled;

  const shared = site && isLaidOut ? nameAsPart(batch, link, capture) : undefined;
  const wanted = shared ? `${SHARED_FOLDER}/${shared}` : pathOf(batch, id, link, capture);
  const job = { ...save, batch, link, site, path: (await site?.claim(positionOf(id), wanted)) ?? wanted };
  const made = capture.toCopy && (await ports.copies.make(job, signal));
  if (made && made.kind !== 'made') return made;
  const outcome = await write(ports, { ...job, shared }, made, signal);
  if (!site || (outcome.kind !== 'saved' && outcome.kind !== 'kept')) return outcome;

  const path = outcome.kind === 'kept' ? outcome.file.path : inFolder(batch, outcome.file.path);
  const { copy, bytes, open = [], uses } = made ?? {};
  if (copy && bytes)
    await site.keepPage(
      { path, sha256: copy.sha256, size: copy.size, older: outcome.file.older, page: { link: link.url, open, uses } },
      bytes,
    );
  site.map.noteSaved(positionOf(id), path, copy !== undefined);
  return { ...outcome, sharedBytes: site.takeBytes() - (shared && outcome.kind === 'saved' ? capture.size : 0) };
}

/** A page that is another's double is not saved, and one that may be waits for the rest of the crawl. */
function asDouble(
  { evidence }: SiteCopy,
  link: Link,
  { capture, unparkedAt, earlier }: Save & { earlier: FileResult | undefined },
): SaveOutcome | undefined {
  const { crawled, toCopy, redirects } = capture;
  if (!crawled || !toCopy) return undefined;
  // A site that is down may give one notice, menus and all, in place of page after page.
  const hasChanged = earlier?.signs !== undefined && earlier.signs.main !== crawled.main && redirects.length === 0;
  if (hasChanged && unparkedAt === undefined) return { kind: 'parked' };
  if (hasChanged && evidence.isOfSeveral(crawled)) return { kind: 'failed', cause: 'maintenance' };
  const twin = crawled.twin ?? evidence.originalOf(link.url, crawled);
  if (twin) return { kind: 'duplicate', twin };
  return crawled.isEcho && unparkedAt === undefined ? { kind: 'parked' } : undefined;
}

/** A picture that a site both shows and links to is one file too. */
function nameAsPart(batch: BatchView, link: Link, { picture, reply, sha256, size }: Capture): string | undefined {
  const isPart = picture && size <= MAX_PART_BYTES && batch.positionOf(keyOfPart(link.url)) !== undefined;
  return isPart ? sharedName(reply.url, sha256, picture) : undefined;
}

async function write(
  ports: Ports,
  { id, capture, batch, link, earlier, site, shared, path: wanted }: CopyJob & { shared: string | undefined },
  made: Made | undefined,
  signal: AbortSignal,
): Promise<SaveOutcome> {
  const [{ staging, destinations, savedBefore }, { options }, own] = [ports, batch, marksOf(link)];
  const isArchive = formatOf(options) !== undefined;
  const { sha256 } = made?.copy ?? capture;
  const same =
    earlier?.sha256 === sha256
      ? earlier
      : isArchive || earlier
        ? undefined
        : await savedBefore.withBytes(batch, link, sha256);
  if (same) return { kind: 'unchanged', file: stillThat(same, capture, link) };

  const difference = made?.difference ?? (earlier && 'changed');
  const how = { copy: made?.copy, difference, isUnread: made && !made.copy ? true : undefined };
  if (isArchive) {
    // The batch may have become an archive while this file's dialog was open.
    await destinations.forget(id);
    if (made?.bytes) await stage(staging, id, [made.bytes]);
    return (await staging.keep(id)) ? { kind: 'kept', file: { path: wanted, ...own }, ...how } : { kind: 'lost' };
  }
  const read: SaveJob['read'] = async () => {
    const bytes = made?.bytes ?? (await staging.read(id));
    return bytes && { bytes, sha256 };
  };
  if (site && shared) {
    const body = await read();
    if (!body) return { kind: 'lost' };
    await site.share(id, [{ name: shared, sha256, bytes: await wholeOf(body.bytes) }], [], signal);
    const older = earlier && [...(earlier.older ?? []), versionOf(earlier)];
    return { kind: 'saved', file: { path: inPlace(options.folder, wanted), older, ...own }, ...how };
  }
  const isOfSite = site !== undefined && made?.bytes !== undefined && earlier?.copy !== undefined;
  const saved = await saveVersion(
    ports,
    { id, batch, link, earlier, difference, isOfSite, path: wanted, sha256, fetchedAt: capture.reply.at, read },
    signal,
  );
  return saved.kind === 'saved'
    ? { kind: 'saved', file: { ...saved.file, ...own }, ...how, difference: saved.difference ?? difference }
    : saved;
}
