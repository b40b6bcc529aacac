import { isToBeCompared, linksLeftIn, type Batch } from '../batch/batch';
import { batchFileId, batchOf } from '../link/id';
import type { ActiveLink } from '../link/state';
import type { WriteOutcome } from './events';
import type { Owners } from './owners';

/**
 * Has each batch write what it makes as a whole, and then end. That is due when nothing is left, when all that is left
 * needs the user, or when the user asks.
 */
export class BatchWrites {
  readonly #owners: Owners;
  /** For each batch, a test of something that could still go on when last looked at. It nearly always still can. */
  readonly #witnesses = new WeakMap<Batch, () => boolean>();
  /** One at a time, so that two batches in one folder cannot want the same names. */
  #underWay: Batch | undefined;

  constructor(owners: Owners) {
    this.#owners = owners;
  }

  get busy(): boolean {
    return this.#underWay !== undefined;
  }

  start(): void {
    const { batches, links, gatherings, perform } = this.#owners;
    for (const batch of batches.unended) {
      const left = linksLeftIn(batch);
      const isOpen = batch.isGoing || batch.phase.is === 'paused';
      const parked = links.parkedIn(batch.id).size;
      if (parked > 0 && isOpen && (parked === left || this.#isStuck(batch)))
        for (const id of links.parkedIn(batch.id)) links.tell(id, { on: 'unpark' });
      if (left === 0) gatherings.dropRest(batch);
      const { hasNews } = batch.record;
      if (
        left === 0
          ? hasNews || isToBeCompared(batch) || batch.table.counts.unwritten > 0
          : isOpen && hasNews && this.#isStuck(batch)
      )
        this.begin(batch);
      if (left === 0 && links.in(batch.id).length === 0) this.#finish(batch);

      if (batch.phase.is !== 'writing' || this.#underWay || [...links.saving].some((id) => batchOf(id) === batch.id))
        continue;
      this.#underWay = batch;
      perform({ kind: 'write', id: batchFileId(batch.id, 'archive') });
    }
  }

  /** Begins to write, if the batch has anything to. */
  begin(batch: Batch): void {
    const { unit, hasSummary } = this.#owners.traitsOf(batch.options, this.#owners.present.settings);
    const { progress, counts } = batch.table;
    if (batch.phase.is === 'writing' || batch.phase.is === 'writingHeld') return;
    const hasAny =
      unit === 'batch'
        ? counts.unwritten > 0
        : hasSummary && counts.size - counts.parts > 1 && progress.done + progress.failed > 0;
    if (hasAny || isToBeCompared(batch)) batch.tell({ on: 'write' });
    else batch.dropNews();
  }

  end(id: number, outcome: WriteOutcome): void {
    const { batches, links, perform } = this.#owners;
    const batch = batches.find(batchOf(id));
    this.#underWay = undefined;
    if (batch?.phase.is !== 'writing' || outcome.kind === 'untried') return;
    if (outcome.kind === 'compared') return this.#compared(batch, outcome);
    if (outcome.kind === 'relinked') return links.amend(batch, outcome.results);
    if (outcome.kind === 'trouble') return batch.tell({ on: 'troubled', trouble: outcome.trouble });

    if (outcome.kind === 'lost')
      for (const position of outcome.positions) {
        links.tell(batch.idAt(position), { on: 'lost' });
        if (batch.record.cancelled) links.tell(batch.idAt(position), { on: 'cancel' });
      }
    else {
      batch.addWritten(outcome.written);
      for (const position of batch.table.positionsWith('unwritten')) {
        batch.setBit(position, 'unwritten', false);
        perform({ kind: 'discard', id: batch.idAt(position), wasSaved: true });
      }
      for (const file of ['archive', 'scratch'] as const)
        perform({ kind: 'discard', id: batchFileId(batch.id, file), wasSaved: true });
    }
    batch.tell({ on: 'written' });
  }

  /** Gives up what is being written, and the links that were fetched for it. */
  giveUp(batch: Batch): void {
    const { perform } = this.#owners;
    for (const position of batch.table.positionsWith('unwritten')) {
      batch.setStatus(position, 'cancelled');
      perform({ kind: 'discard', id: batch.idAt(position), wasSaved: false });
    }
    perform({ kind: 'discard', id: batchFileId(batch.id, 'archive'), wasSaved: false });
    batch.tell({ on: 'written' });
    batch.dropNews();
  }

  #compared(batch: Batch, { comparison, finds, stale, alike }: WriteOutcome & { kind: 'compared' }): void {
    batch.noteComparison(comparison);
    batch.addFinds(finds);
    for (const position of stale) this.#owners.links.tell(batch.idAt(position), { on: 'lost' });
    for (const position of alike) batch.relabel(position, 'refreshed');
    if (linksLeftIn(batch) > 0) batch.tell({ on: 'written' });
  }

  #finish(batch: Batch): void {
    const { perform, present } = this.#owners;
    batch.tell({ on: 'end', at: present.now });
    if (batch.phase.is !== 'ended') return;
    for (const lane of batch.table.lanes.filter(({ holdsParts }) => holdsParts))
      for (const position of batch.table.positionsIn(lane))
        perform({ kind: 'discard', id: batch.idAt(position), wasSaved: true });
  }

  /** Whether all that a batch has left needs the user. */
  #isStuck(batch: Batch): boolean {
    if (this.#witnesses.get(batch)?.()) return false;
    const owners = this.#owners;
    const linkGoesOn = (link: ActiveLink | undefined): boolean => {
      if (!link || link.state.is === 'held' || link.state.is === 'parked') return false;
      return /waiting|doubted/.test(link.state.is) ? !owners.needsUser(link.host) : owners.gatherings.goesOn(link.id);
    };
    // The last of each kind is likely to end last, so it is seldom looked for again.
    const lane = batch.table.counts.tally.unstarted
      ? batch.table.lanes.findLast((one) => one.cursor !== undefined && !owners.needsUser(one.host))
      : undefined;
    const link = lane ? undefined : owners.links.in(batch.id).findLast(linkGoesOn);
    if (lane) this.#witnesses.set(batch, () => lane.cursor !== undefined && !owners.needsUser(lane.host));
    if (link) this.#witnesses.set(batch, () => linkGoesOn(owners.links.find(link.id)));
    return !lane && !link;
  }
}
