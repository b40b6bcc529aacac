import { SECOND } from '../../core/base/time';
import { rejected } from '../../core/http/answer';
import { ListBuilder } from '../../core/lists/list';
import { sightOf, type Sight } from '../../core/view/sight';
import { sleep } from '../../platform/sleep';
import { packList, type RequestOf } from '../../protocol';
import { t } from '../../words/catalog';
import type { Logic } from '../assemble';

/** Its host may be held, or have asked for a long wait. */
const PATIENCE_MS = 30 * SECOND;

/** Says what is at an address, by way of a batch of its own, so that the request is paced like any other. */
export async function look(
  { batches, engine, transfers }: Logic,
  { link, container }: RequestOf<'look'>,
): Promise<Sight> {
  if (engine.queue.isAllPaused) throw new Error(t('allPaused'));
  const list = new ListBuilder(false);
  list.add(0, link.url, link);
  const { chunks, index } = list.finish();
  const id = await batches.add(packList(chunks, index), { folder: '', take: 'look', container, clicked: true });
  const answer = await Promise.race([
    transfers.look(id),
    sleep(PATIENCE_MS).then(() => rejected({ cause: 'timeout' })),
  ]);
  // The queue has yet to hear this answer.
  await sleep(0);
  engine.tell({ kind: 'command', command: { on: 'batch', id, action: 'discard' } });
  await batches.remove(id);
  return sightOf(answer);
}
