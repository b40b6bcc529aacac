import { useEffect, useRef, useState } from 'preact/hooks';
import type { Reading } from './reader.worker';

/** What a text comes to. `stale` while the answer is still that to an earlier text. */
export function useReading(text: string): { reading?: Reading; stale: boolean } {
  const [last, setLast] = useState<{ text: string; reading: Reading }>();
  const idle = useRef<Worker>(undefined);

  useEffect(() => {
    const worker = idle.current ?? new Worker(new URL('./reader.worker.ts', import.meta.url), { type: 'module' });
    idle.current = undefined;
    worker.onmessage = ({ data }: MessageEvent<Reading>): void => {
      idle.current = worker;
      setLast({ text, reading: data });
    };
    worker.postMessage(text);
    // A worker that is still on an outdated text is not waited for.
    return () => {
      if (idle.current !== worker) worker.terminate();
    };
  }, [text]);

  return { reading: last?.reading, stale: last?.text !== text };
}
