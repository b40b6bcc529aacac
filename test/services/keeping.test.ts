import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { exportBackup, importBackup } from '../../src/background/requests/backup';
import { verifyFolder } from '../../src/background/requests/verify-folder';
import { DAY, HOUR } from '../../src/core/base/time';
import { sha256 } from '../support/site';
import { wrongSums } from '../support/walk';
import { fileAt, IN_SIGHT, run } from '../support/worker';

const X = 'https://x.org/';
const TODAY = '2027-01-15';

/** A listing of `versions`, whose files answer conditional requests. With `dates`, it shows when each changed. */
const mirror = (versions, dates) => (url, sent) => {
  const name = url.replace(`${X}pub/`, '');
  const row = (one) => `<a href="${one}">${one}</a> ${dates ? `0${versions[one]}-Jan-2027 10:00  3000` : ''}\n`;
  if (name === '')
    return versions.broken ? 403 : `<title>Index of /pub/</title>${Object.keys(versions).map(row).join('')}`;
  const etag = `"${versions[name]}"`;
  if (!versions[name]) return 404;
  return {
    status: sent['if-none-match'] === etag ? 304 : 200,
    headers: { etag, 'last-modified': 'Fri, 01 Mar 2024 10:00:00 GMT' },
    body: fileAt(name + etag),
  };
};
const tree = (versions, options, dates) => run(`${X}pub/`, mirror(versions, dates), { take: 'listed', ...options });
function change(versions) {
  Object.assign(versions, { 'b.pdf': 2, 'd.pdf': 1 });
  delete versions['c.pdf'];
}
const three = () => ({ 'a.pdf': 1, 'b.pdf': 1, 'c.pdf': 1 });

test('a check brings what is new or changed, destroys nothing, and its one pair of receipts covers the folder', async () => {
  const versions = three();
  const first = await tree(versions);
  change(versions);
  const { batch, files, disk, again, writes } = await first.again();
  expect([batch.news, files]).toEqual([
    { added: 1, changed: 1, gone: 1, refreshed: 0 },
    ['a.pdf', `b (${TODAY}).pdf`, 'b.pdf', 'c.pdf', 'd.pdf'].map((name) => `pub/${name}`),
  ]);
  const sums = String(disk.get('SHA256SUMS')).trim().split('\n').sort();
  expect(sums).toEqual(files.map((path) => `${sha256(disk.get(path))}  ${path}`).sort());
  expect([disk.size, String(disk.get('manifest.csv'))]).toEqual([
    8,
    expect.stringMatching(/a\.pdf,unchanged.*2024-03-01T10:00:00.000Z,\r/),
  ]);

  const third = await again();
  const count = writes.length;
  expect([third.batch.news, (await third.again()).writes.length]).toEqual([
    { added: 0, changed: 0, gone: 0, refreshed: 0 },
    count,
  ]);
});

test('an entry whose listed date is as before is not asked for', async () => {
  const versions = three();
  const first = await tree(versions, {}, true);
  change(versions);
  expect((await first.again()).asked).toEqual(['', 'b.pdf', 'd.pdf'].map((name) => `${X}pub/${name}`));
});

test('nothing is called gone when its listing could not be read', async () => {
  const versions = three();
  const first = await tree(versions);
  versions.broken = true;
  expect((await first.again()).batch).toMatchObject({ news: { gone: 0 }, progress: { failed: 1 } });
});

test('a pasted link that has died is gone', async () => {
  const versions = three();
  const first = await run(`${X}pub/a.pdf ${X}pub/c.pdf`, mirror(versions));
  change(versions);
  expect((await first.again()).rows.map(({ status }) => status)).toEqual(['unchanged', 'gone']);
});

test('an archive holds only the news, under the dates of the server, and none is written for nothing', async () => {
  const versions = three();
  const second = await (await tree(versions, { saveAs: 'zip' })).again();
  expect(second.files).toEqual(['f.zip']);
  change(versions);
  const { disk, batch } = await second.again();
  expect([Object.keys(unzipSync(disk.get(`f (${TODAY}).zip`))), batch.news]).toEqual([
    ['pub/b.pdf', 'pub/d.pdf', 'manifest.csv', 'SHA256SUMS'],
    { added: 1, changed: 1, gone: 1, refreshed: 0 },
  ]);
  expect(1980 + (disk.get('f.zip').readUInt16LE(12) >> 9)).toBe(2024);
});

test.each([
  ['a guid', '<guid>one</guid>'],
  ['its bytes', ''],
])('an episode under a fresh signature is known by %s', async (_, guid) => {
  let week = 0;
  const feed = () =>
    `<?xml version="1.0"?><rss><channel><item>${guid}<enclosure url="${X}a.mp3?sig=${++week}"/></item></channel></rss>`;
  const first = await run(
    `${X}feed`,
    (url) => (url.endsWith('feed') ? feed() : url.includes('mp3') ? { body: fileAt('a') } : 404),
    { take: 'listed' },
  );
  expect(await first.again()).toMatchObject({
    files: ['a.mp3'],
    batch: { news: { added: 0, changed: 0, gone: 0, refreshed: 0 } },
  });
});

test('a page has changed when its words have, and not when its tokens have', async () => {
  let [visits, words] = [0, 'Old'];
  const page = () =>
    `<title>P</title><input type=hidden value=${++visits}><img src="a.png?t=${1.8e9 + visits}">${words}. Made in 0.0${visits} s`;
  const second = await (await run(`${X}p`, (url) => (url.endsWith('p') ? page() : { body: fileAt('a') }))).again();
  expect([second.files, second.asked]).toEqual([['P.html'], [`${X}p`, expect.stringContaining('a.png')]]);
  words = 'New';
  expect(await second.again()).toMatchObject({
    files: [`P (${TODAY}).html`, 'P.html'],
    batch: { news: { changed: 1 } },
  });
});

async function watched(period, versions = three()) {
  const first = await tree(versions);
  await first.logic.sources.watch(1, period);
  return first.settle();
}

test('a watched source runs when it is due, once for all missed runs, and leaves no pile of empty checks', async () => {
  let now = await watched('hourly');
  expect((await now.wakeAt(now.remindAt - 1000)).batch.id).toBe(1);
  now = await now.wakeAt(now.remindAt);
  expect([now.batch.id, Math.round((now.remindAt - Date.now()) / HOUR)]).toEqual([2, 1]);
  now = await now.wakeAt(Date.now() + 30 * DAY);
  now = await now.wakeAt(Date.now() + 1000);
  expect(now.batch.id).toBe(3);
  for (let nth = 0; nth < 3; nth++) now = await now.wakeAt(now.remindAt);
  expect([1, 2, 3, 4, 5, 6].filter((id) => now.logic.batches.summaryOf(id))).toEqual([6]);
  expect(now.logic.sources.rows([])[0].runs).toMatchObject([{}, { times: 4 }]);
});

test('a clock that is set back does not put a run off', async () => {
  const back = await (await watched('daily')).wakeAt(Date.now() - 400 * DAY);
  expect([back.batch.id, back.remindAt - Date.now() <= DAY]).toEqual([1, true]);
  expect((await back.wakeAt(back.remindAt + 1000)).batch.id).toBe(2);
});

test('runs never overlap', async () => {
  const { logic, wakeAt } = await watched('hourly');
  await Promise.all([logic.sources.check(1), logic.sources.check(1)]);
  logic.engine.tell({ kind: 'command', command: { on: 'batch', id: 2, action: 'pause' } });
  await logic.engine.commit();
  expect((await wakeAt(Date.now() + DAY)).batch).toMatchObject({ id: 2, state: 'paused' });
});

test('sources and rules are exported without passwords, and imported once', async () => {
  const first = await run('https://ann:keep-out@x.org/pub/', mirror(three()), { take: 'listed', extensions: ['pdf'] });
  await first.logic.sources.watch(1, 'weekly');
  first.logic.engine.tell({
    kind: 'settings',
    settings: { ...first.logic.engine.queue.settings, rules: [{ pattern: 'x.org', minGapMs: 900 }] },
  });
  const text = await exportBackup(first.logic);
  expect(text).not.toMatch(new RegExp(`keep-out|${btoa('ann:keep-out')}`));

  const { logic, settle } = await run(`${X}pub/a.pdf`, mirror(three()));
  expect([await importBackup(logic, text), await importBackup(logic, text)]).toEqual([1, 0]);
  expect([logic.sources.rows([]), logic.engine.queue.settings.rules]).toMatchObject([
    [{ period: 'weekly', folder: 'f' }],
    [{ minGapMs: 900 }],
  ]);
  expect((await settle()).files).toContain('pub/c.pdf');
});

test('after a file that the user changed has come again, the receipts name the new one', async () => {
  const first = await tree(three(), IN_SIGHT);
  first.disk.set('pub/a.pdf', Buffer.from('My notes'));
  expect(wrongSums((await first.again()).disk)).toEqual(['pub/a.pdf']);
  expect(String(first.disk.get('SHA256SUMS'))).toContain('pub/a (1).pdf');
});

test('Verify reads only its own source, names all that is wrong, and changes nothing', async () => {
  const versions = Object.fromEntries(Array.from({ length: 30 }, (_, nth) => [`${nth}.pdf`, 1]));
  const { logic, disk, settle } = await tree(versions, IN_SIGHT);
  await logic.store.history.add(IN_SIGHT.folder, [
    { link: `${X}other`, path: `${IN_SIGHT.folder}/other.pdf`, sha256: '' },
  ]);
  for (let nth = 0; nth < 25; nth++) disk.set(`pub/${nth}.pdf`, Buffer.from('Spoilt'));
  const verify = async () => (await Promise.all([verifyFolder(logic, { batch: 1 }), settle()]))[0];
  const first = await verify();
  expect([first.good, first.wrong.length, await verify()]).toEqual([5, 25, first]);
});
