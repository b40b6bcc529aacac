import type { ReplyOf, RequestOf } from '../../protocol';
import type { Logic } from '../assemble';
import { sha256Of } from '../staging/staging';

const PATHS_NAMED = 20;

/** Reads every file that was saved into a batch's folder. What is wrong is forgotten, so that the next check fetches it. */
export async function verifyFolder(
  { batches, destinations, savedBefore, store }: Logic,
  { batch }: RequestOf<'verify'>,
): Promise<ReplyOf<'verify'>> {
  const record = batches.summaryOf(batch)?.record;
  const destination = record && destinations.of(record.options);
  if (!record || !destination?.open) throw new RangeError(`Mosey cannot see the folder of batch ${batch}`);
  const { options, written } = record;
  const sums = new Map<string, Set<string>>();
  // An item whose address has changed has an entry for each of its versions.
  for await (const { path, sha256 } of store.history.filesIn(options.folder))
    sums.set(path, (sums.get(path) ?? new Set<string>()).add(sha256));
  for (const { archive } of written) if (archive) sums.set(archive.path, new Set([archive.sha256]));
  const wrong = [];
  for (const [path, known] of sums) {
    const file = await destination.open(path);
    if (!file || !known.has(await sha256Of(file))) wrong.push(path);
  }
  await savedBefore.forget(options.folder, wrong);
  return { good: sums.size - wrong.length, wrong: wrong.length, paths: wrong.slice(0, PATHS_NAMED) };
}
