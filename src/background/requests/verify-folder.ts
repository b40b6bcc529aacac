import type { Known } from '../../core/output/known';
import type { ReplyOf, RequestOf } from '../../protocol';
import type { Logic } from '../assemble';
import { inventoryOf } from '../sources/inventory';
import { sha256Of } from '../staging/staging';

/** Reads every file that a batch's source has saved, and changes nothing. */
export async function verifyFolder(logic: Logic, { batch: id }: RequestOf<'verify'>): Promise<ReplyOf<'verify'>> {
  const batch = await logic.batches.open(id);
  const destination = batch && logic.destinations.of(batch.options);
  if (!batch || !destination?.open) throw new RangeError(`Mosey cannot see the folder of batch ${id}`);
  const { current, unseen, others } = await inventoryOf(logic, batch);
  const files = new Map<string, Known>([...others, ...unseen, ...current].map((one) => [one.path, one]));
  const mayComeAgain = new Set(current.map(({ path }) => path));
  const wrong = [];
  for (const { path, sha256 } of files.values()) {
    const file = await destination.open(path);
    if (!file || (await sha256Of(file)) !== sha256)
      wrong.push({ path, isMissing: !file, mayComeAgain: mayComeAgain.has(path) });
  }
  return { good: files.size - wrong.length, wrong };
}

/** Has a source checked as if it had never saved these files. What lies in their place is left alone. */
export async function fetchAgain(
  { batches, savedBefore, sources }: Logic,
  { batch, paths }: RequestOf<'fetchAgain'>,
): Promise<void> {
  const options = batches.summaryOf(batch)?.record.options;
  if (!options) return;
  await savedBefore.distrust(options.folder, paths);
  await sources.check(batch);
}
