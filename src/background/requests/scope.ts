// What a crawl has kept away from, and letting it go there.
import type { BatchView } from '../../core/batch/batch';
import type { LeftOutReason } from '../../core/link/left-out';
import type { Link } from '../../core/link/link';
import { isIncluded, matchesAny, patternAround } from '../../core/url/crawl';
import type { ReplyOf, RequestOf } from '../../protocol';
import type { Logic } from '../assemble';

const PLACES_SHOWN = 8;

async function* leftOutOf(
  { lists }: Logic,
  batch: BatchView | undefined,
  reason: LeftOutReason,
): AsyncGenerator<[position: number, link: Link]> {
  for await (const { first, links } of batch ? lists.all(batch.id) : [])
    for (const [nth, link] of links.entries())
      if (batch?.table.reasonAt(first + nth) === reason) yield [first + nth, link];
}

export async function placesOutside(logic: Logic, { batch: id }: RequestOf<'outside'>): Promise<ReplyOf<'outside'>> {
  const counts = new Map<string, number>();
  for await (const [, link] of leftOutOf(logic, await logic.batches.open(id), 'outside')) {
    const pattern = 'scope' in link && link.scope && patternAround(link.url, link.scope);
    if (pattern) counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
  }
  return Array.from(counts, ([pattern, count]) => ({ pattern, count }))
    .sort((a, b) => b.count - a.count)
    .slice(0, PLACES_SHOWN);
}

export async function widen(logic: Logic, { batch: id, pattern }: RequestOf<'widen'>): Promise<void> {
  const batch = await logic.batches.open(id);
  const { alsoInclude = [], leaveOut = [] } = batch?.options ?? {};
  const isWanted = (link: Link): boolean =>
    !pattern ||
    ('scope' in link && isIncluded([pattern], link.url, link.scope ?? link.url) && !matchesAny(leaveOut, link.url));
  const positions = [];
  for await (const [position, link] of leftOutOf(logic, batch, pattern ? 'outside' : 'nofollowPage'))
    if (isWanted(link)) positions.push(position);
  const choices = pattern ? { alsoInclude: [...alsoInclude, pattern] } : { followAll: true };
  logic.engine.tell({ kind: 'command', command: { on: 'widen', id, choices, positions } });
  await logic.engine.commit();
}
