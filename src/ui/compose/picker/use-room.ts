import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** From this width on the choices stand beside the picker, as in compose.css. */
const FULL = '(width >= 900px)';
/** What the rest of the form needs of the window's height, beside the picker and below it. */
const AROUND_PX = { beside: 270, below: 356 };
const LEAST_PX = 254;

/** How large the picker's list may be. */
export function useRoom(): {
  box: RefObject<HTMLDivElement | null>;
  widthPx: number;
  heightPx: number;
  isFull: boolean;
} {
  const box = useRef<HTMLDivElement>(null);
  const measure = (): { widthPx: number; heightPx: number; isFull: boolean } => {
    const isFull = matchMedia(FULL).matches;
    const heightPx = Math.max(LEAST_PX, innerHeight - AROUND_PX[isFull ? 'beside' : 'below']);
    return { widthPx: box.current?.clientWidth ?? innerWidth, heightPx, isFull };
  };
  const [room, setRoom] = useState(measure);
  useLayoutEffect(() => {
    const update = (): void => setRoom(measure());
    update();
    addEventListener('resize', update);
    return () => removeEventListener('resize', update);
  }, []);
  return { box, ...room };
}
