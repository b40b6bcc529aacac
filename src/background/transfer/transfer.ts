import { mayHideChallenge } from '../../core/http/challenge';
import { statedLength } from '../../core/http/hop';
import { continuedSize, isPartial, rangeHeaders } from '../../core/http/resume';
import { OPENING_BYTES } from '../../core/http/sniff';
import { judgeNetworkError, judgeRedirect, judgeStatus } from '../../core/http/status';
import { faulted } from '../../core/http/verdict';
import { leftOutFor, type Answer } from '../../core/link/answer';
import { conditionalHeaders } from '../../core/link/conditional';
import { admitHead } from '../../core/take/admit';
import { PieceReader } from '../staging/piece-reader';
import type { Job, TransferPorts } from './job';
import { receive } from './receive';
import { Watchdog } from './watchdog';

const PEEK_MS = 300;

/** Makes one request and gives one verdict; a file's body is left in staging. Rejects only if staging fails. */
export async function transfer(
  { id, asking, request, ifSame }: Job,
  ports: TransferPorts,
  signal: AbortSignal,
): Promise<Answer> {
  const { staging } = ports;
  const unfinished = await staging.unfinished(id);
  const range = unfinished && rangeHeaders(unfinished.reply, unfinished.size, request.url);
  const conditions = range ? undefined : ifSame && conditionalHeaders(ifSame.validators, request.url);

  const watchdog = new Watchdog(signal);
  const sending = ports.send({ ...request, headers: { ...request.headers, ...range, ...conditions } }, watchdog.signal);
  const head = await watchdog.within(ports.timeouts().headerTimeoutMs, sending);
  if (head.is === 'error') return watchdog.timedOut ? faulted({ cause: 'timeout' }) : judgeNetworkError(head.code);
  ports.heard(head.is === 'reply' ? head.reply : head.hop);
  if (head.is === 'redirect') return judgeRedirect(head.hop, head.target, head.unsent, asking.redirects.length);

  const { reply } = head;
  const visit = { ...asking, reply };
  const reader = head.body ? new PieceReader(head.body, statedLength(reply.headers)) : undefined;
  try {
    if (conditions && ifSame && reply.status === 304) return ifSame.answer;
    if (range && (isPartial(reply) || reply.status === 416)) {
      const total = continuedSize(unfinished.reply, unfinished.size, reply);
      if (total === undefined) return await staging.discard(id).then(() => ({ kind: 'unresumed' }));
      return await receive(
        { visit: { ...visit, reply: unfinished.reply }, total, reader, sink: await staging.resume(id) },
        ports,
        watchdog,
      );
    }

    const verdict = judgeStatus(reply);
    const opening = verdict && reader && mayHideChallenge(reply) && (await peek(reader));
    const challenge = opening && (await ports.readers.run(undefined, 0, (work) => work.challengeIn(reply, opening)));
    if (verdict) return challenge || verdict;
    const reason = admitHead(visit);
    if (reason) return leftOutFor(reason, reply.status);
    return await receive(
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
