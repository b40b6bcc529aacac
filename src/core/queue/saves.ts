import type { Batch } from '../batch/batch';
import type { Capture } from '../http/hop';
import { fileResult, type CopyResult } from '../link/file-result';
import { SHARED_TROUBLES, type SaveTrouble } from '../link/save-trouble';
import type { ActiveLink } from '../link/state';
import type { LinkStatus } from '../link/status';
import type { Difference } from '../source/compare';
import type { SaveOutcome } from './events';
import type { Owners } from './owners';

/** The browser writes its history once for all the downloads that end together, so many at once are cheaper. */
const SAVES_AT_ONCE = 48;
const TROUBLES_TO_HOLD_A_BATCH = 3;
const FOLDER_STATUSES = { listing: 'savedListing', unlisted: 'unlisted' } as const;

function statusOf(
  { folder, isPage, isList, lacksPdf }: Capture,
  copy: CopyResult | undefined,
  difference: Difference | undefined,
): LinkStatus {
  // In a check, news counts for more than a flaw that the row names all the same.
  if (difference === 'changed' || difference === 'refreshed') return difference;
  if (lacksPdf) return 'savedNoPdf';
  if (copy?.needsScripts) return 'shell';
  if (copy?.parts.missing) return 'partial';
  if (isList) return 'savedList';
  return folder ? FOLDER_STATUSES[folder] : isPage ? 'savedPage' : 'saved';
}

/** Hands fetched links to their output, and holds what cannot be saved. */
export class Saves {
  readonly #owners: Owners;
  #troublesInRow = 0;

  constructor(owners: Owners) {
    this.#owners = owners;
  }

  start(): void {
    const { links, batches, perform, present } = this.#owners;
    for (const id of links.saveable) {
      const { unit } = this.#owners.traitsOf(batches.of(id).options, present.settings);
      // Keeping a body for an archive does not involve the destination.
      if (unit === 'link' && links.saving.size >= SAVES_AT_ONCE) return;
      const state = links.find(id)?.state;
      if (state?.is === 'fetched' && links.tell(id, { on: 'save' }))
        perform({ kind: 'save', id, capture: state.capture, unparkedAt: state.unparkedAt });
    }
  }

  end(id: number, outcome: SaveOutcome): void {
    const { links, batches, gatherings, perform } = this.#owners;
    const link = links.find(id);
    if (link?.state.is !== 'saving') return;
    const { capture, cancelled } = link.state;
    // What is only kept is not on disk yet, so a cancel still counts.
    if (outcome.kind === 'untried' || (outcome.kind === 'kept' && cancelled))
      return void links.tell(id, { on: 'interrupted' });
    switch (outcome.kind) {
      case 'trouble':
        return this.#troubled(batches.of(id), id, outcome.trouble);
      case 'lost':
        return void links.tell(id, { on: 'lost' });
      case 'wants':
        perform({ kind: 'keep', id });
        return gatherings.begin(id, outcome.parts, outcome.lost);
      case 'parked':
        perform({ kind: 'keep', id });
        return void links.tell(id, { on: 'park' });
      case 'failed':
        return void links.tell(id, { on: 'failed', failure: { cause: outcome.cause } });
      case 'duplicate':
        return void links.tell(id, { on: 'done', status: 'duplicate', ending: { twin: outcome.twin } });
      case 'unchanged':
        return void links.tell(id, { on: 'done', status: 'unchanged', ending: { file: outcome.file } });
      case 'saved':
      case 'kept':
        return this.#done(link, capture, outcome);
    }
  }

  #done(
    { id, asIs }: ActiveLink,
    capture: Capture,
    { kind, file: saved, copy, difference, isUnread, sharedBytes = 0 }: SaveOutcome & { kind: 'saved' | 'kept' },
  ): void {
    const { links, batches, present } = this.#owners;
    const [batch, isPart] = [batches.of(id), batches.laneOf(id).holdsParts];
    const { recordsAll } = this.#owners.traitsOf(batch.options, present.settings);
    const file = fileResult(capture, saved, { asIs, copy });
    // Elsewhere, a part is written only inside its pages.
    const isWritten = recordsAll || !isPart;
    if (isWritten) batch.addBytes(file.size + sharedBytes);
    if (kind === 'saved') this.#troublesInRow = 0;
    const archive = kind === 'kept' && isWritten ? batch.record.written.length : undefined;
    const ending = { file, archive, capture: recordsAll || isPart ? capture : undefined };
    links.tell(id, {
      on: 'done',
      status: (isUnread ?? capture.isUnread) ? 'unread' : statusOf(capture, copy, difference),
      ending,
    });
  }

  #troubled(batch: Batch, id: number, trouble: SaveTrouble): void {
    const { links, perform } = this.#owners;
    links.tell(id, { on: 'troubled', trouble });
    const link = links.find(id);
    if (!link) return;
    const holdsBatch = SHARED_TROUBLES.has(trouble) || ++this.#troublesInRow >= TROUBLES_TO_HOLD_A_BATCH;
    const wasHeld = batch.record.phase.is === 'held';
    if (holdsBatch) {
      this.#troublesInRow = 0;
      batch.tell({ on: 'troubled', trouble });
    }
    for (const one of holdsBatch && !wasHeld ? links.in(batch.id) : [link])
      if ('capture' in one.state) perform({ kind: 'keep', id: one.id });
  }
}
