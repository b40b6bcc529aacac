import { expect, test } from 'vitest';
import { IN_SIGHT, run } from '../support/worker';

const X = 'https://x.org/';
const article = (title, words) => `<title>${title}</title><main><p>${words}</p><a href="/b">More</a></main>`;
const SITE = { [X]: article('Start', 'The otter swims.'), [`${X}b`]: article('Second', 'The heron waits.') };

async function found({ library }, search) {
  await library.freshen(Infinity);
  return (await library.ask('find', { search, count: 9 })).hits;
}

test.each([
  [undefined, ''],
  ['zip', expect.stringMatching(/\.zip$/)],
  ['wacz', expect.stringMatching(/\.wacz$/)],
])('a site saved as %s is found by its words, by a later worker too', async (saveAs, archive) => {
  const { wakeAt } = await run(X, SITE, { take: 'site', saveAs });
  const { logic } = await wakeAt(Date.now() + 1000);
  expect(await found(logic, 'heron')).toMatchObject([{ title: 'Second', kind: 'page', archive }]);
});

test('with no text kept, a page is found by its title alone', async () => {
  const served = { ...SITE };
  const { again, logic } = await run(X, served);
  logic.engine.tell({ kind: 'settings', settings: { ...logic.engine.queue.settings, keepText: false } });
  served[X] = article('Later', 'The beaver builds.');
  await again();
  expect([await found(logic, 'beaver'), await found(logic, 'later')]).toMatchObject([[], [{ versions: 2 }]]);
});

test('what the command saves waits until it is searched for', async () => {
  const { logic } = await run(X, SITE, { ...IN_SIGHT, take: 'site' });
  await logic.library.catchUp();
  expect((await logic.library.ask('shelves')).items).toBe(0);
  expect(await found(logic, 'otter')).toHaveLength(1);
});

test('a folder of several pages has its contents, where a title stays text', async () => {
  const served = { ...SITE, [X]: article('&lt;script>1&lt;/script>', 'Words.') };
  const { disk } = await run(`${X}\n${X}b`, served);
  const contents = String(disk.get('Contents.html'));
  expect(contents).toContain('Second');
  expect(contents).toMatch(/&(lt|#60|#x3C);script/);
  expect(contents).not.toContain('<script');
});
