// A reply's body: read into staging, checked, and if it is a page, resolved.
import { MAX_LISTING_BYTES } from '../../core/base/limits';
import { statedDigests } from '../../core/http/digest';
import { isLabelledPage } from '../../core/http/hop';
import { OPENING_BYTES } from '../../core/http/sniff';
import { faulted, rejected } from '../../core/http/verdict';
import type { Answer } from '../../core/link/answer';
import { treatmentOf } from '../../core/link/role';
import { needsWhole } from '../../core/take/resolve';
import type { Visit } from '../../core/take/visit';
import type { PieceReader } from '../staging/piece-reader';
import { openingOf, type Sink } from '../staging/staging';
import type { TransferPorts } from './job';
import { readBody } from './read-body';
import { matchesAll } from './verify';
import type { Watchdog } from './watchdog';

/** A page on the way to a file is kept in its link's record, so only this much of it is. */
const KEPT_PAGE_BYTES = { onTheWay: 1024 * 1024, toBeDrawn: 16 * 1024 * 1024 };

export interface Incoming {
  /** For a resumed body, it has the first reply, which describes the whole file. */
  visit: Visit;
  total: number | undefined;
  reader: PieceReader | undefined;
  sink: Sink;
}

export async function receive(incoming: Incoming, ports: TransferPorts, watchdog: Watchdog): Promise<Answer> {
  const { visit, total, reader, sink } = incoming;
  const isWhole = isLabelledPage(visit.reply.headers) && needsWhole(visit);
  const mostBytes = treatmentOf(visit.link).limits?.bytes ?? Infinity;
  const cutShort = async (): Promise<Answer> => {
    await sink.suspend();
    return faulted({ cause: watchdog.timedOut ? 'timeout' : 'cut' }, sink.size);
  };

  while (reader) {
    ports.progressed(sink.size, total);
    const piece = await watchdog.within(ports.timeouts().stallTimeoutMs, reader.next()).catch(() => 'cut' as const);
    if (piece === 'cut') return cutShort();
    if (!piece) break;
    if (isWhole && sink.size > MAX_LISTING_BYTES) return rejected({ cause: 'listFull' });
    if (Math.max(sink.size, total ?? 0) > mostBytes) return rejected({ cause: 'tooLarge' });
    await sink.write(piece);
    await ports.spend(piece.length, watchdog.signal);
  }
  return sink.size === (total ?? sink.size) ? check(incoming, ports) : cutShort();
}

async function check({ visit, sink }: Incoming, { readers }: TransferPorts): Promise<Answer> {
  const { link, redirects, reply } = visit;
  const { bytes, sha256 } = await sink.finish();
  if (!visit.asIs && !(await matchesAll(bytes, sha256, statedDigests(reply.headers))))
    return faulted({ cause: 'digest' });

  const isVouchedFor = link.checksum !== undefined && (await matchesAll(bytes, sha256, [link.checksum]));
  const opening = await openingOf(bytes, OPENING_BYTES);
  const answer = await readBody(
    visit,
    { redirects, reply, size: sink.size, sha256, opening, isVouchedFor },
    bytes,
    readers,
  );
  if (answer.kind !== 'redirected' || !visit.recordsAll) return answer;
  const most = KEPT_PAGE_BYTES[answer.hop.named === 'drawing' ? 'toBeDrawn' : 'onTheWay'];
  return {
    ...answer,
    hop: { ...answer.hop, body: { bytes: await openingOf(bytes, most), truncated: sink.size > most } },
  };
}
