// A reply's body: read into staging, checked, and if it is a page, followed.
import { faulted, rejected, type Answer } from '../../core/http/answer';
import { judgeBody } from '../../core/http/body';
import { statedDigests } from '../../core/http/digest';
import { fileResult } from '../../core/http/file-result';
import { follow, listingIn } from '../../core/http/follow';
import { isLabelledPage, type Hop } from '../../core/http/hop';
import { PageReader } from '../../core/http/page-reader';
import { OPENING_BYTES } from '../../core/http/sniff';
import type { PieceReader } from '../piece-reader';
import { openingOf, type Bytes, type Sink } from '../staging/staging';
import type { Job, TransferPorts } from './job';
import { matchesAll } from './verify';
import type { Watchdog } from './watchdog';

/** A page on the way to a file is kept in its link's record, so only this much of it is. */
const KEPT_PAGE_BYTES = 1024 * 1024;

export interface Incoming {
  /** For a resumed body, the first reply, which describes the whole file. */
  reply: Hop;
  total: number | undefined;
  reader: PieceReader | undefined;
  sink: Sink;
}

export async function receive(job: Job, incoming: Incoming, ports: TransferPorts, watchdog: Watchdog): Promise<Answer> {
  const { reply, total, reader, sink } = incoming;
  const page = isLabelledPage(reply.headers) ? new PageReader(reply, job.readsListings) : undefined;
  const mayStopEarly = job.follows && !job.readsListings && !job.keepsPages;
  const cutShort = async (): Promise<Answer> => {
    await sink.suspend();
    return faulted({ cause: watchdog.timedOut ? 'timeout' : 'cut' }, sink.size);
  };

  while (reader) {
    ports.progressed(sink.size, total);
    const piece = await watchdog.within(ports.timeouts().stallTimeoutMs, reader.next()).catch(() => 'cut' as const);
    if (piece === 'cut') return cutShort();
    if (!piece) break;
    page?.write(piece);
    const next = mayStopEarly && page?.namesItsFile && follow(page, job.redirects, reply);
    if (next) return next;
    await sink.write(piece);
    await ports.spend(piece.length, watchdog.signal);
  }
  return sink.size === (total ?? sink.size) ? check(job, incoming, page, ports) : cutShort();
}

async function check(
  job: Job,
  { reply, sink }: Incoming,
  page: PageReader | undefined,
  ports: TransferPorts,
): Promise<Answer> {
  const { redirects, asIs, checksum, earlier } = job;
  const { bytes, sha256 } = await sink.finish();
  if (!asIs && !(await matchesAll(bytes, sha256, statedDigests(reply.headers)))) return faulted({ cause: 'digest' });
  const answer = judgeBody(
    { redirects, reply, size: sink.size, sha256, opening: await openingOf(bytes, OPENING_BYTES) },
    job,
  );

  const isPage =
    answer.kind === 'delivered'
      ? answer.capture.isPage
      : answer.kind === 'rejected' && answer.failure.cause !== 'empty';
  if (page && isPage) {
    const entries = answer.kind === 'delivered' ? listingIn(page, reply) : undefined;
    if (entries && answer.kind === 'delivered') answer.capture.isListing = true;
    if (entries && job.readsListings) {
      if (!(await ports.listed({ url: reply.url, policy: page.policy }, entries)))
        return rejected({ cause: 'listFull' });
      return job.keepsPages ? answer : { kind: 'passed', as: 'listing', status: reply.status };
    }
    const next = job.follows ? follow(page, redirects, reply) : undefined;
    if (next)
      return next.kind === 'redirected' && job.keepsPages
        ? { ...next, hop: await withBody(next.hop, bytes, sink.size) }
        : next;
  }
  if (answer.kind !== 'delivered') return answer;
  if (job.onlyIfListing) return { kind: 'passed', as: 'leftOut', status: reply.status };

  // The host sent what it meant to, so asking again would bring the same.
  if (!asIs && checksum && !(await matchesAll(bytes, sha256, [checksum]))) return rejected({ cause: 'digest' });
  return earlier?.sha256 === sha256
    ? { kind: 'unchanged', status: reply.status, file: fileResult(answer.capture, earlier) }
    : answer;
}

async function withBody(hop: Hop, bytes: Bytes, size: number): Promise<Hop> {
  return { ...hop, body: { bytes: await openingOf(bytes, KEPT_PAGE_BYTES), truncated: size > KEPT_PAGE_BYTES } };
}
