import { faulted, rejected, type Answer } from '../../core/http/answer';
import { judgeBody } from '../../core/http/body';
import { challengeIn, mayHideChallenge } from '../../core/http/challenge';
import { conditionalHeaders } from '../../core/http/conditional';
import { statedDigests, type Digest } from '../../core/http/digest';
import { fileResult, type FileResult } from '../../core/http/file-result';
import { statedLength, type Hop } from '../../core/http/hop';
import { continuedSize, isPartial, rangeHeaders } from '../../core/http/resume';
import { OPENING_BYTES } from '../../core/http/sniff';
import { judgeNetworkError, judgeRedirect, judgeStatus } from '../../core/http/status';
import type { Fetch } from '../../core/queue/effects';
import type { Settings } from '../../core/settings';
import { openingOf, type Sink, type Staging } from '../staging/staging';
import { readUpTo, type Reader } from './read-up-to';
import { matchesAll } from './verify';
import { Watchdog } from './watchdog';

const PEEK_MS = 300;

export interface Request {
  url: string;
  headers: Record<string, string>;
  /** `partitioned` adds the cookies that the site set as the top-level page, which fetch leaves out. */
  cookies: 'none' | 'ordinary' | 'partitioned';
  referer?: string;
}

/** The head of a reply, or why there is none. */
export type Head =
  | { is: 'reply'; reply: Hop; body: ReadableStream<Uint8Array<ArrayBuffer>> | null }
  | { is: 'redirect'; hop: Hop; target: string; unsent: boolean }
  | { is: 'error'; code?: string };

/** A fetch, with what its link's list and history add to it. */
export interface Job extends Fetch {
  checksum?: Digest;
  /** What this link gave last time, if only a change is wanted. */
  earlier?: FileResult;
}

export interface TransferPorts {
  send(request: Request, signal: AbortSignal): Promise<Head>;
  staging: Staging;
  timeouts(): Pick<Settings, 'headerTimeoutMs' | 'stallTimeoutMs'>;
  heard(reply: Hop): void;
  progressed(bytes: number, total: number | undefined): void;
  /** Settles once the bandwidth cap allows for these bytes. */
  spend(bytes: number, signal: AbortSignal): Promise<void>;
}

/** Makes one request and gives one verdict; a file's body is left in staging. Rejects only if staging fails. */
export async function transfer(job: Job, request: Request, ports: TransferPorts, signal: AbortSignal): Promise<Answer> {
  const { staging } = ports;
  const unfinished = await staging.unfinished(job.id);
  const range = unfinished && rangeHeaders(unfinished.reply, unfinished.size, request.url);

  const conditions = range ? undefined : job.earlier && conditionalHeaders(job.earlier, request.url);

  const watchdog = new Watchdog(signal);
  const sending = ports.send({ ...request, headers: { ...request.headers, ...range, ...conditions } }, watchdog.signal);
  const head = await watchdog.within(ports.timeouts().headerTimeoutMs, sending);
  if (head.is === 'error') return watchdog.timedOut ? faulted({ cause: 'timeout' }) : judgeNetworkError(head.code);
  ports.heard(head.is === 'reply' ? head.reply : head.hop);
  if (head.is === 'redirect') return judgeRedirect(head.hop, head.target, head.unsent, job.redirects.length);

  const { reply } = head;
  const reader = head.body?.getReader();
  try {
    if (conditions && job.earlier && reply.status === 304) return { kind: 'unchanged', status: 304, file: job.earlier };
    let plan: Plan;
    if (range && (isPartial(reply) || reply.status === 416)) {
      const total = continuedSize(unfinished.reply, unfinished.size, reply);
      if (total === undefined) return await staging.discard(job.id).then(() => ({ kind: 'unresumed' }));
      // The first reply describes the whole file.
      plan = { reply: unfinished.reply, total, sink: await staging.resume(job.id) };
    } else {
      const verdict = judgeStatus(reply);
      const hides = verdict && mayHideChallenge(reply) && reader;
      if (verdict) return (hides && challengeIn(reply, await peek(hides))) || verdict;
      plan = { reply, total: statedLength(reply.headers), sink: await staging.begin(job.id, reply) };
    }
    return (await receive(reader, plan, ports, watchdog)) ? await check(job, plan) : await cutShort(plan, watchdog);
  } finally {
    // Frees the connection of a body that was not read to its end.
    reader?.cancel().catch(() => {});
  }
}

interface Plan {
  reply: Hop;
  total: number | undefined;
  sink: Sink;
}

/** Whether the whole body arrived. */
async function receive(
  reader: Reader | undefined,
  { sink, total }: Plan,
  ports: TransferPorts,
  watchdog: Watchdog,
): Promise<boolean> {
  while (reader) {
    ports.progressed(sink.size, total);
    const read = await watchdog.within(ports.timeouts().stallTimeoutMs, reader.read()).catch(() => undefined);
    if (!read) return false;
    if (read.done) break;
    await sink.write(read.value);
    await ports.spend(read.value.length, watchdog.signal);
  }
  return sink.size === (total ?? sink.size);
}

/** The start of an error page, as far as it comes at once: the host must hear of a refusal without delay. */
async function peek(reader: Reader): Promise<Uint8Array> {
  const timer = setTimeout(() => void reader.cancel().catch(() => {}), PEEK_MS);
  return readUpTo(reader, OPENING_BYTES).finally(() => clearTimeout(timer));
}

async function cutShort({ sink }: Plan, watchdog: Watchdog): Promise<Answer> {
  await sink.suspend();
  return faulted({ cause: watchdog.timedOut ? 'timeout' : 'cut' }, sink.size);
}

async function check({ redirects, asIs, checksum, earlier }: Job, { reply, sink }: Plan): Promise<Answer> {
  const { bytes, sha256 } = await sink.finish();
  if (!asIs && !(await matchesAll(bytes, sha256, statedDigests(reply.headers)))) return faulted({ cause: 'digest' });
  const answer = judgeBody(
    { redirects, reply, size: sink.size, sha256, opening: await openingOf(bytes, OPENING_BYTES) },
    asIs,
  );
  if (answer.kind !== 'delivered') return answer;
  // The host sent what it meant to, so asking again would bring the same.
  if (!asIs && checksum && !(await matchesAll(bytes, sha256, [checksum]))) return rejected({ cause: 'digest' });
  return earlier?.sha256 === sha256
    ? { kind: 'unchanged', status: reply.status, file: fileResult(answer.capture, earlier) }
    : answer;
}
