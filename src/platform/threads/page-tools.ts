import { transfer } from 'comlink';
import { blobUrl } from './blob-url';

export const newThread = (): Worker => new Worker(new URL('./bodies.worker.ts', import.meta.url), { type: 'module' });

/** What only a page can do. */
export const PAGE_TOOLS = {
  blobUrl,
  revoke: (url: string): void => URL.revokeObjectURL(url),
  startThread(): MessagePort {
    const { port1, port2 } = new MessageChannel();
    newThread().postMessage(null, [port2]);
    return transfer(port1, [port1]);
  },
};
