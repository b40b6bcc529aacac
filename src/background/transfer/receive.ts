// A reply's body: read into staging, checked, and if it is a page, resolved.
import { MAX_LISTING_BYTES, MAX_PART_BYTES } from '../../core/base/limits';
import { faulted, rejected, type Answer } from '../../core/http/answer';
import { judgeBody } from '../../core/http/body';
import { statedDigests } from '../../core/http/digest';
import { isLabelledPage } from '../../core/http/hop';
import { OPENING_BYTES } from '../../core/http/sniff';
import { fileResult, isSavedFrom } from '../../core/link/file-result';
import { MOST_BYTES, Page } from '../../core/page/page';
import { answerFor } from '../../core/take/resolvers/answer';
import { needsWhole, resolvePage, wantsOf } from '../../core/take/resolvers/resolvers';
import { markedForCopy } from '../../core/take/resolvers/to-copy';
import type { Visit } from '../../core/take/visit';
import { DOUBTED, isOrdinary } from '../../core/trust/doubt';
import type { PieceReader } from '../staging/piece-reader';
import { openingOf, type Sink } from '../staging/staging';
import type { Job, TransferPorts } from './job';
import { resolveBody } from './resolve-body';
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

export async function receive(job: Job, incoming: Incoming, ports: TransferPorts, watchdog: Watchdog): Promise<Answer> {
  const { visit, total, reader, sink } = incoming;
  const isWhole = isLabelledPage(visit.reply.headers) && needsWhole(visit);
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
    if (job.link.part && Math.max(sink.size, total ?? 0) > MAX_PART_BYTES) return rejected({ cause: 'tooLarge' });
    await sink.write(piece);
    await ports.spend(piece.length, watchdog.signal);
  }
  return sink.size === (total ?? sink.size) ? check(job, incoming) : cutShort();
}

async function check(job: Job, incoming: Incoming): Promise<Answer> {
  const { visit, sink } = incoming;
  const { link, redirects, reply } = visit;
  const { bytes, sha256 } = await sink.finish();
  if (!job.asIs && !(await matchesAll(bytes, sha256, statedDigests(reply.headers))))
    return faulted({ cause: 'digest' });

  const isVouchedFor = link.checksum !== undefined && (await matchesAll(bytes, sha256, [link.checksum]));
  const opening = await openingOf(bytes, OPENING_BYTES);
  // It is set once the body has turned out to be a page, whatever its label.
  let read: Page | undefined;
  const most = needsWhole(visit) ? MAX_LISTING_BYTES : MOST_BYTES;
  const start = isLabelledPage(reply.headers) ? await openingOf(bytes, most) : opening;
  const asPage = (): Page => (read ??= new Page(reply, start, start.length < sink.size));
  const body = { redirects, reply, size: sink.size, sha256, opening, page: asPage };
  const verdict = judgeBody(body, { asIs: job.asIs || isVouchedFor, wants: wantsOf(visit), name: link.name });

  if (job.isDoubtful && !isOrdinary(visit, verdict, read)) return DOUBTED;

  let answer = verdict;
  if (verdict.kind === 'delivered' ? verdict.capture.isPage && !isVouchedFor : verdict.kind === 'rejected' && read) {
    const fault = verdict.kind === 'rejected' ? verdict.failure.cause : undefined;
    const resolution = resolvePage({ ...visit, page: asPage(), fault });
    if (resolution?.is === 'finds') resolution.keep ||= job.recordsAll;
    if (resolution && !(resolution.is === 'failure' && job.asIs))
      answer = answerFor(
        resolution,
        visit,
        asPage(),
        resolution.is === 'paperless' ? judgeBody(body, { asIs: true }) : verdict,
      );
  }
  if (verdict.kind === 'delivered' ? !verdict.capture.isPage : verdict.kind === 'rejected' && !read) {
    const resolution = job.asIs ? undefined : await resolveBody(visit, bytes, opening);
    if (resolution?.is === 'finds') resolution.keep ||= job.recordsAll;
    if (resolution && (verdict.kind === 'delivered' || resolution.is !== 'list'))
      answer = answerFor(resolution, visit, undefined, verdict);
  }
  if (answer.kind === 'redirected' && job.recordsAll) {
    const most = KEPT_PAGE_BYTES[answer.hop.named === 'drawing' ? 'toBeDrawn' : 'onTheWay'];
    const body = { bytes: await openingOf(bytes, most), truncated: sink.size > most };
    return { ...answer, hop: { ...answer.hop, body } };
  }
  if (answer.kind !== 'delivered') return answer;

  // The host sent what it meant to, so asking again would bring the same.
  if (link.checksum && !isVouchedFor && !job.asIs) return rejected({ cause: 'digest' });
  const { earlier } = job;
  if (earlier && isSavedFrom(earlier, sha256) && !answer.finds?.length)
    return {
      kind: 'unchanged',
      status: reply.status,
      file: { ...fileResult(answer.capture, earlier), size: earlier.size, sha256: earlier.sha256, copy: earlier.copy },
    };
  return answer.capture.isPage && !job.asIs
    ? { ...answer, capture: markedForCopy(answer.capture, { ...visit, page: asPage() }) }
    : answer;
}
