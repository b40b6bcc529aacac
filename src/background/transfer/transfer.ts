import { faulted, type Answer } from '../../core/http/answer';
import { judgeBody } from '../../core/http/body';
import { statedDigests } from '../../core/http/digest';
import { statedLength, type Hop } from '../../core/http/hop';
import { continuedSize, rangeHeaders } from '../../core/http/resume';
import { OPENING_BYTES } from '../../core/http/sniff';
import { judgeNetworkError, judgeRedirect, judgeStatus } from '../../core/http/status';
import type { Fetch } from '../../core/queue/effects';
import type { Settings } from '../../core/settings';
import { openingOf, type Sink, type Staging } from '../staging/staging';
import { matchesAll } from './verify';
import { Watchdog } from './watchdog';

export interface Request {
  url: string;
  headers: Record<string, string>;
}

/** The head of a reply, or why there is none. */
export type Head =
  | { is: 'reply'; reply: Hop; body: ReadableStream<Uint8Array<ArrayBuffer>> | null }
  | { is: 'redirect'; hop: Hop; target: string; unsent: boolean }
  | { is: 'error'; code?: string };

export interface TransferPorts {
  send(request: Request, signal: AbortSignal): Promise<Head>;
  staging: Staging;
  timeouts(): Pick<Settings, 'headerTimeoutMs' | 'stallTimeoutMs'>;
  progressed(bytes: number, total: number | undefined): void;
}

/** Makes one request and gives one verdict; a file's body is left in staging. Rejects only if staging fails. */
export async function transfer(
  job: Fetch,
  request: Request,
  ports: TransferPorts,
  signal: AbortSignal,
): Promise<Answer> {
  const { staging } = ports;
  const unfinished = await staging.unfinished(job.id);
  const range = unfinished && rangeHeaders(unfinished.reply, unfinished.size, request.url);

  const watchdog = new Watchdog(signal);
  const sending = ports.send({ ...request, headers: { ...request.headers, ...range } }, watchdog.signal);
  const head = await watchdog.within(ports.timeouts().headerTimeoutMs, sending);
  if (head.is === 'error') return watchdog.timedOut ? faulted({ cause: 'timeout' }) : judgeNetworkError(head.code);
  if (head.is === 'redirect') return judgeRedirect(head.hop, head.target, head.unsent);

  const { reply } = head;
  const reader = head.body?.getReader();
  try {
    let plan: Plan;
    if (range && (reply.status === 206 || reply.status === 416)) {
      const total = reply.status === 206 ? continuedSize(unfinished.reply, unfinished.size, reply) : undefined;
      if (total === undefined) return await staging.discard(job.id).then(() => ({ kind: 'unresumed' }));
      // The first reply describes the whole file.
      plan = { reply: unfinished.reply, total, sink: await staging.resume(job.id) };
    } else {
      const verdict = judgeStatus(reply);
      if (verdict) return verdict;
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
  reader: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>> | undefined,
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
  }
  return sink.size === (total ?? sink.size);
}

async function cutShort({ sink }: Plan, watchdog: Watchdog): Promise<Answer> {
  await sink.suspend();
  return faulted({ cause: watchdog.timedOut ? 'timeout' : 'cut' }, sink.size);
}

async function check({ redirects, asIs }: Fetch, { reply, sink }: Plan): Promise<Answer> {
  const { bytes, sha256 } = await sink.finish();
  if (!asIs && !(await matchesAll(bytes, sha256, statedDigests(reply.headers)))) return faulted({ cause: 'digest' });
  return judgeBody({ redirects, reply, size: sink.size, sha256, opening: await openingOf(bytes, OPENING_BYTES) }, asIs);
}
