import type { BatchView } from '../../core/batch/batch';
import type { Result } from '../../core/link/state';
import { isFailure, outcomeOf, STEPS } from '../../core/link/status';
import { exportHeader, exportLinks } from '../../core/lists/export';
import { risEntry } from '../../core/lists/ris';
import type { QueueView } from '../../core/queue/view';
import { stopperOf } from '../../core/view/stuck';
import type { RequestOf } from '../../protocol';
import { t } from '../../words/catalog';
import { describeFailure } from '../../words/links';
import type { Logic } from '../assemble';

/** A batch's links as a file that Mosey, aria2 or Zotero can take up. What remains is all that is not done. */
export async function exportBatch(
  { batches, engine, lists, receipts, store }: Logic,
  { batch: id, format, which }: RequestOf<'export'>,
): Promise<Blob> {
  const batch = await batches.open(id);
  if (!batch) throw new RangeError(`There is no batch ${id}`);
  const reasonAt = (position: number, result?: Result): string | undefined =>
    whyNotSaved(engine.queue, batch, position, result, engine.now);
  const isWanted = (position: number): boolean => {
    const status = batch.table.statusAt(position);
    if (batch.table.isPart(position) || status === 'leftOut') return false;
    if (which === 'failed') return reasonAt(position) !== undefined;
    return which === 'all' || outcomeOf(status) !== 'done' || status === 'beyond';
  };
  const pieces = [];
  if (format === 'ris') {
    // The export is saved into Downloads, where these paths start.
    for await (const rows of receipts.rows(batch, ({ result }) =>
      result?.archive === undefined ? result?.file?.path : undefined,
    )) {
      const works = rows.filter(
        ({ position, isRepeat, status }) => isWanted(position) && !isRepeat && !STEPS.includes(status),
      );
      pieces.push(new Blob(works.map(({ link, result, path }) => risEntry(link, result?.file, path))));
    }
  } else {
    pieces.push(exportHeader(format, which === 'failed'));
    for await (const { first, links } of lists.all(id)) {
      const wanted = links.flatMap((link, nth) => (isWanted(first + nth) ? { link, position: first + nth } : []));
      const results = which === 'failed' && (await store.results(wanted.map(({ position }) => batch.idAt(position))));
      const reasons = results ? wanted.map(({ position }, nth) => reasonAt(position, results[nth]) ?? '') : undefined;
      pieces.push(
        new Blob([
          exportLinks(
            wanted.map(({ link }) => link),
            format,
            reasons,
          ),
        ]),
      );
    }
  }
  return new Blob(pieces, { type: 'application/octet-stream' });
}

/** For a link that has failed, or is held. */
function whyNotSaved(
  queue: QueueView,
  batch: BatchView,
  position: number,
  result: Result | undefined,
  now: number,
): string | undefined {
  const status = batch.table.statusAt(position);
  if (isFailure(status))
    return describeFailure(result?.failure?.cause === status ? result.failure : { cause: status }, now);
  if (outcomeOf(status) !== 'left') return undefined;
  const link = queue.link(batch.idAt(position));
  if (link?.state.is === 'held') return t(`trouble_${link.state.trouble}`);
  const host = stopperOf(queue, queue.host(link?.host ?? batch.table.laneAt(position).host), now);
  return host?.record.hold && `${host.key}: ${t(`hold_${host.record.hold.cause}`)}`;
}
