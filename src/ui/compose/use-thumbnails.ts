import { useEffect, useState } from 'preact/hooks';
import { callInPage } from '../../content/inject';
import type { Pickable } from './scan';

/** Scrolling past a row is not worth a look into the page. */
const SETTLE_MS = 120;

/** Pictures for the rows in view, drawn from what their pages have already loaded. */
export function useThumbnails(inView: Pickable[]): Map<string, string | undefined> {
  const [pictures, setPictures] = useState(new Map<string, string | undefined>());
  const missing = inView.filter(({ key }) => !pictures.has(key));

  useEffect(() => {
    const timer = setTimeout(() => {
      for (const rows of Map.groupBy(missing, ({ tabId, frameId }) => `${tabId} ${frameId}`).values()) void draw(rows);
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [missing.map(({ key }) => key).join()]);

  async function draw(rows: Pickable[]): Promise<void> {
    const { tabId = 0, frameId = 0 } = rows[0] ?? {};
    const [frame] = await callInPage(
      { tabId, frameIds: [frameId] },
      'thumbnails',
      rows.map(({ link }) => link.url),
    ).catch(() => []);
    // Anything but a data address would make a request.
    const drawn = rows.map(
      ({ key }, nth) => [key, frame?.result[nth]?.startsWith('data:image/') ? frame.result[nth] : undefined] as const,
    );
    setPictures((known) => new Map([...known, ...drawn]));
  }
  return pictures;
}
