import { expect, test } from 'vitest';
import { Downloads } from '../../src/background/destinations/downloads';
import { linkId } from '../../src/core/link/id';

/** Saves ten files at once, and says how many downloads ran side by side, step by step. */
async function saveTen(endingOf) {
  const running = [];
  let now = 0;
  const downloader = {
    withUrl: (_, use) => use('blob:'),
    async download(_, path) {
      running.push(++now);
      await new Promise(setImmediate);
      now--;
      return endingOf(path);
    },
  };
  const downloads = new Downloads({ intend: async (intent) => intent }, downloader, []);
  const job = (nth) => ({ id: linkId(1, nth), key: 'k', folder: '', path: `${nth}.pdf`, read: async () => ({}) });
  const saved = await Promise.all(
    Array.from({ length: 10 }, (_, nth) => downloads.save(job(nth), new AbortController().signal)),
  );
  return { running, outcomes: saved.map(({ kind, trouble }) => trouble ?? kind) };
}

test('a browser that asks where to save is given one file, so it opens one dialog', async () => {
  expect(await saveTen(() => ({ trouble: 'askWhere' }))).toEqual({
    running: [1],
    outcomes: Array(10).fill('askWhere'),
  });
});

test('once one file has gone through, the rest go together', async () => {
  expect(await saveTen((path) => ({ fullPath: `/${path}` }))).toEqual({
    running: [1, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    outcomes: Array(10).fill('saved'),
  });
});
