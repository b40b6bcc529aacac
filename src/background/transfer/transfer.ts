import { faulted, type Answer } from '../../core/http/answer';
import { challengeIn, mayHideChallenge } from '../../core/http/challenge';
import { statedLength } from '../../core/http/hop';
import { continuedSize, isPartial, rangeHeaders } from '../../core/http/resume';
import { OPENING_BYTES } from '../../core/http/sniff';
import { judgeNetworkError, judgeRedirect, judgeStatus } from '../../core/http/status';
import { conditionalHeaders } from '../../core/link/conditional';
import { answerFor } from '../../core/take/resolvers/answer';
import { resolveHead } from '../../core/take/resolvers/resolvers';
import { PieceReader } from '../staging/piece-reader';
import type { Job, Request, TransferPorts } from './job';
import { receive } from './receive';
import { Watchdog } from './watchdog';

const PEEK_MS = 300;

/** Makes one request and gives one verdict; a file's body is left in staging. Rejects only if staging fails. */
export async function transfer(job: Job, request: Request, ports: TransferPorts, signal: AbortSignal): Promise<Answer> {
  const { staging } = ports;
  const { id, earlier } = job;
  const unfinished = await staging.unfinished(id);
  const range = unfinished && rangeHeaders(unfinished.reply, unfinished.size, request.url);
  const conditions = range ? undefined : earlier && conditionalHeaders(earlier, request.url);

  const watchdog = new Watchdog(signal);
  const sending = ports.send({ ...request, headers: { ...request.headers, ...range, ...conditions } }, watchdog.signal);
  const head = await watchdog.within(ports.timeouts().headerTimeoutMs, sending);
  if (head.is === 'error') return watchdog.timedOut ? faulted({ cause: 'timeout' }) : judgeNetworkError(head.code);
  ports.heard(head.is === 'reply' ? head.reply : head.hop);
  if (head.is === 'redirect') return judgeRedirect(head.hop, head.target, head.unsent, job.redirects.length);

  const { reply } = head;
  const visit = { ...job, reply, hadCookies: request.cookies !== 'none' };
  const reader = head.body ? new PieceReader(head.body, statedLength(reply.headers)) : undefined;
  try {
    if (conditions && earlier && reply.status === 304) return { kind: 'unchanged', status: 304, file: earlier };
    if (range && (isPartial(reply) || reply.status === 416)) {
      const total = continuedSize(unfinished.reply, unfinished.size, reply);
      if (total === undefined) return await staging.discard(id).then(() => ({ kind: 'unresumed' }));
      return await receive(
        job,
        { visit: { ...visit, reply: unfinished.reply }, total, reader, sink: await staging.resume(id) },
        ports,
        watchdog,
      );
    }

    const verdict = judgeStatus(reply);
    if (verdict) return (reader && mayHideChallenge(reply) && challengeIn(reply, await peek(reader))) || verdict;
    const resolution = resolveHead(visit);
    if (resolution) return answerFor(resolution, visit);
    return await receive(
      job,
      { visit, total: statedLength(reply.headers), reader, sink: await staging.begin(id, reply) },
      ports,
      watchdog,
    );
  } finally {
    reader?.cancel();
  }
}

/** The start of an error page, as far as it comes at once: the host must hear of a refusal without delay. */
async function peek(reader: PieceReader): Promise<Uint8Array> {
  const timer = setTimeout(() => reader.cancel(), PEEK_MS);
  return reader.upTo(OPENING_BYTES).finally(() => clearTimeout(timer));
}
