import { useEffect, useRef, useState } from 'preact/hooks';
import type { Reading, Source } from './reader.worker';

/** A short read is quicker to wait for than a new worker is to start. */
const WORTH_WAITING_MS = 150;

const startReader = (): Worker => new Worker(new URL('./reader.worker.ts', import.meta.url), { type: 'module' });

/** What a source comes to. `stale` while the answer is still that for an earlier one. */
export function useReading(source: Source): { reading?: Reading; stale: boolean } {
  const [last, setLast] = useState<{ source: Source; reading: Reading }>();
  const reader = useRef<{ worker: Worker; busy: boolean }>(undefined);

  useEffect(() => {
    const current = (reader.current ??= { worker: startReader(), busy: false });
    if (last?.source === source) return undefined;
    const send = (): void => {
      current.busy = true;
      current.worker.onmessage = ({ data }: MessageEvent<Reading>): void => {
        current.busy = false;
        setLast({ source, reading: data });
      };
      current.worker.postMessage(source);
    };
    if (!current.busy) {
      send();
      return undefined;
    }
    const timer = setTimeout(() => {
      current.worker.terminate();
      current.worker = startReader();
      send();
    }, WORTH_WAITING_MS);
    return () => clearTimeout(timer);
  }, [source, last]);

  return { reading: last?.reading, stale: last?.source !== source };
}
