import { transfer } from 'comlink';
import { blobUrl } from './blob-url';
import { inspectCopy } from './inspector-frame';

const STARTS = {
  bodies: () => new Worker(new URL('./bodies.worker.ts', import.meta.url), { type: 'module' }),
  library: () => new Worker(new URL('./library.worker.ts', import.meta.url), { type: 'module' }),
  pages: () => new Worker(new URL('./pages.worker.ts', import.meta.url), { type: 'module' }),
};
export type ThreadKind = keyof typeof STARTS;

const threads = new Map<string, Worker>();

export function newThread(kind: ThreadKind, name: string): Worker {
  const thread = STARTS[kind]();
  threads.get(name)?.terminate();
  threads.set(name, thread);
  return thread;
}

/** What only a page can do. */
export const PAGE_TOOLS = {
  blobUrl,
  inspectCopy,
  revoke: (url: string): void => URL.revokeObjectURL(url),
  startThread(kind: ThreadKind, name: string): MessagePort {
    const { port1, port2 } = new MessageChannel();
    newThread(kind, name).postMessage(null, [port2]);
    return transfer(port1, [port1]);
  },
  /** Ends those whose names start so, whatever they are doing. */
  endThreads(prefix: string): void {
    for (const [name, thread] of threads) if (name.startsWith(prefix) && threads.delete(name)) thread.terminate();
  },
};
