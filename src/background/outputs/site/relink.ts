// Puts right the links of pages that were saved before it was known where those would lead.
import pLimit from 'p-limit';
import type { BatchView } from '../../../core/batch/batch';
import type { Result } from '../../../core/link/state';
import { findablePart, withMentions } from '../../../core/copy/mentions';
import { outcomeOf } from '../../../core/link/status';
import { inPlace } from '../../../core/names/paths';
import { formatOf } from '../../../core/output/formats';
import { wholeSha256 } from '../../../platform/threads/sha256';
import { DestinationError } from '../../destinations/destination';
import { Destinations } from '../../destinations/destinations';
import type { SiteFile } from '../../store/schema';
import { sha256Of, stage, wholeOf, type Staging } from '../../staging/staging';
import { Store } from '../../store/store';
import { inFolder } from '../receipts';
import { SiteCopy } from './site-copy';

const AT_ONCE = 16;

interface Ports {
  store: Store;
  staging: Staging;
  destinations: Destinations;
}

/** Returns the results that have changed by it. After a crash it is simply called again. */
export async function relink(ports: Ports, batch: BatchView, site: SiteCopy, signal: AbortSignal): Promise<Result[]> {
  const { store } = ports;
  const [amended, limit] = [[] as Result[], pLimit(AT_ONCE)];
  for await (const files of store.siteFiles.in(site.place)) {
    const pages = files.flatMap((file) => {
      const position = file.page && site.map.positionOf(file.page.link);
      return position === undefined || outcomeOf(batch.table.statusAt(position)) !== 'done' ? [] : { file, position };
    });
    const results = await store.results(pages.map(({ position }) => batch.idAt(position)));
    await limit.map(pages, async ({ file, position }, nth) => {
      const result = results[nth];
      // A newer version of its page may lie elsewhere.
      if (
        !result?.file ||
        (formatOf(batch.options) ? result.file.path : inFolder(batch, result.file.path)) !== file.path
      )
        return;
      const now = await relinked(ports, batch, site, { file, position }, signal);
      if (now.sha256 === result.file.sha256) return;
      const archive = formatOf(batch.options) && batch.record.written.length;
      amended.push({ ...result, archive, file: { ...result.file, sha256: now.sha256, size: now.size } });
    });
  }
  return amended;
}

async function relinked(
  { store, staging, destinations }: Ports,
  batch: BatchView,
  site: SiteCopy,
  { file, position }: { file: SiteFile; position: number },
  signal: AbortSignal,
): Promise<SiteFile> {
  const [{ options }, id, { link = '', open = [] }] = [batch, batch.idAt(position), file.page ?? {}];
  const now = await site.map.link(
    { position, path: file.path },
    open.map(([, own]) => own),
  );
  const changes = new Map(
    open
      .map(
        ([written, own]) =>
          [written, now.unknown.has(own) ? written : findablePart(now.changes.get(own) ?? own)] as const,
      )
      .filter(([written, due]) => written !== due),
  );
  const staged = formatOf(options) && batch.table.has(position, 'unwritten') ? await staging.read(id) : undefined;
  // Once its archive is written, only this is left of it.
  const mayGoOn = staged && batch.table.progress.left + (batch.table.counts.tally.beyond ?? 0) > 0;
  if (changes.size === 0 && !mayGoOn) return file;

  const destination = destinations.of(options);
  const there = formatOf(options) ? undefined : await destination.open?.(inPlace(options.folder, file.path));
  const kept = staged ?? (await store.siteFiles.bytesOf(file)) ?? there;
  if (!kept || (destination.open && !formatOf(options) && !there)) return file;
  const before = await wholeOf(kept);
  const bytes = new TextEncoder().encode(withMentions(new TextDecoder().decode(before), changes));
  const next = {
    ...file,
    sha256: await wholeSha256(bytes),
    size: bytes.length,
    page: { ...file.page, link, open: [...now.open, ...open.filter(([, own]) => now.unknown.has(own))] },
  };
  // The user may have changed it. It may also be done already, if the worker ended before that was noted.
  if (there && ![file.sha256, next.sha256].includes(await sha256Of(there))) return file;
  if (!formatOf(options)) {
    const job = { id, key: next.sha256, folder: options.folder, path: file.path, replaces: true };
    const saved = await destination.save({ ...job, read: async () => ({ bytes, sha256: next.sha256 }) }, signal);
    if (saved.kind !== 'saved') throw new DestinationError(saved.kind === 'trouble' ? saved.trouble : 'saveFailed');
  } else if (changes.size > 0) await stage(staging, id, [bytes.slice()]).then(() => staging.keep(id));
  await store.siteFiles.put({ file: next, bytes: staged && !mayGoOn ? undefined : bytes });
  return next;
}
