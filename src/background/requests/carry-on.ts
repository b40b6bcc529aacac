import type { RequestOf } from '../../protocol';
import type { Logic } from '../assemble';

/** Takes up the batch of the same command where it stands. Other commands' batches wait until they are given again. */
export async function carryOn(
  { batches, engine, destinations, sources }: Logic,
  { list, options }: RequestOf<'carryOn'>,
): Promise<number> {
  const { queue } = engine;
  destinations.command.useFor(options.folder);
  const [last] = batches.summaries
    .map(({ record }) => record)
    .filter((record) => record.options.command === options.command)
    .sort((a, b) => b.id - a.id);
  for (const { id } of queue.batches())
    engine.tell({ kind: 'command', command: { on: 'batch', id, action: id === last?.id ? 'resume' : 'pause' } });
  // Whoever gives a command again has had the chance to sign in or pass a check.
  for (const { key, record } of queue.hosts())
    if (record.hold) engine.tell({ kind: 'command', command: { on: 'host', key, action: 'resume' } });
  return last ? sources.check(last.id) : sources.start(list, options);
}
