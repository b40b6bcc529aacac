// A source over time: what is news, what a check costs, and what it leaves on disk.
import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/core/base/time';
import { links, page, picture, tagged, X } from '../support/tagged';
import { walk, wrongSums } from '../support/walk';
import { IN_SIGHT, run } from '../support/worker';

const NOTHING = { added: 0, changed: 0, gone: 0, refreshed: 0 };
const site = (served, options, whole) => run(`${X}/`, tagged(served, whole), { take: 'site', ...options });
const holding = (disk, text) =>
  [...disk].flatMap(([path, bytes]) => (!path.startsWith('_mosey') && bytes.includes(text) ? path : []));
const small = () => ({
  '/': page('front', links('a', 'map.pdf')),
  '/a': page('a', 'First edition', links('/'), '<img src=a.png>'),
  '/a.png': picture('one'),
  '/map.pdf': { type: 'application/pdf', body: '%PDF\0 1' },
});

describe.each([
  ['Downloads', {}],
  ['a folder in sight', IN_SIGHT],
])('in %s', (_, place) => {
  test('a mirror leads to the newest, keeps the older, and writes only what has changed', async () => {
    const served = small();
    const first = await site(served, place);
    Object.assign(served, {
      '/a': page('a', 'Second edition', links('b'), '<img src=a.png>'),
      '/b': page('b'),
      '/map.pdf': { type: 'application/pdf', body: '%PDF\0 2' },
    });
    const { disk, batch } = await first.again();
    const { reached, dead } = walk(disk, 'x.org/index.html');
    expect(batch.news).toEqual({ ...NOTHING, added: 1, changed: 2 });
    expect(reached).toEqual(expect.arrayContaining(['x.org/a.html', 'x.org/b.html', ...holding(disk, '%PDF\0 2')]));
    expect([holding(disk, 'Second edition'), holding(disk, 'First edition')]).toEqual([
      ['x.org/a.html'],
      ['x.org/a (2027-01-15).html'],
    ]);
    expect([dead, wrongSums(disk), walk(disk, 'x.org/a (2027-01-15).html').dead]).toEqual([[], [], []]);
  });

  test('a check of a site that has not changed is sent no body, and writes nothing', async () => {
    const whole = [];
    const first = await site(small(), place, whole);
    const [sent, written] = [whole.length, first.writes.length];
    const { batch, writes } = await (await first.again()).again();
    expect([batch.news, whole.slice(sent), writes.slice(written)]).toEqual([NOTHING, [], []]);
  });
});

test.each([
  ['an IBAN', 'Pay to DE89370400440532013000', 'Pay to DE02120300000000202051'],
  ['a phone number', 'Call 2025550143', 'Call 2025550178'],
  ['a deadline', 'Closes at 23:59:00', 'Closes at 12:00:00'],
  ['a result', 'Record: 9.69 s', 'Record: 9.58 s'],
  ['a checksum', `<code>${'a1'.repeat(32)}</code>`, `<code>${'b2'.repeat(32)}</code>`],
  ["a link's target", links('/v1.zip'), links('/v2.zip')],
  ['a time that someone took', 'The winner took 9.69 s', 'The winner took 9.58 s'],
  ['a target behind a plain key', links('/get?key=report-v1.pdf'), links('/get?key=report-v2.pdf')],
  ['a mail address', links('mailto:a@x.org'), links('mailto:b@x.org')],
  ['a film', '<video src=a.mp4></video>', '<video src=b.mp4></video>'],
  ['a drawing', '<svg><path d="M0 0H1"/></svg>', '<svg><path d="M0 0H2"/></svg>'],
  ['what is struck out', '<p>Open', '<p><del>Open</del>'],
  ['another picture', '<img src=a.png>', '<img src=b.png>'],
])('%s is news', async (_, before, after) => {
  const served = { '/': page('p', before), '/a.png': picture('a'), '/b.png': picture('b') };
  const first = await run(`${X}/`, tagged(served));
  served['/'] = page('p', after);
  expect((await first.again()).batch.news).toEqual({ ...NOTHING, changed: 1 });
});

test.each([
  ['a picture', '<img src=a>', picture('one'), picture('two')],
  ["a frame's text", '<iframe src=a></iframe>', 'Open today', 'Closed today'],
])('%s at the same address is news, once', async (_, holder, before, after) => {
  const served = { '/': page('p', holder), '/a': before };
  const first = await run(`${X}/`, tagged(served));
  served['/a'] = after;
  const second = await first.again();
  expect([second.batch.news, second.files.length, (await second.again()).batch.news]).toEqual([
    { ...NOTHING, changed: 1 },
    2,
    NOTHING,
  ]);
});

test.each([
  (n) => `<input type=hidden name=csrf value=${n}>`,
  (n) => `<p>Served in 0.0${n} s`,
  (n) => `<p>Page generated at 12:00:1${n}. Request ID: 5f2c9a1e7b${n}`,
  (n) => links(`/next?PHPSESSID=0123456789abcdef${n}`, `/like?_wpnonce=${n}`),
  (n) => `<aside>Trending: story ${n}</aside>`,
  () => '<img src=never.png>',
])('noise is no news (%#)', async (noise) => {
  let n = 0;
  const first = await run(`${X}/`, (url) => (url === `${X}/` ? page('p', noise(++n)) : 404));
  expect(await first.again()).toMatchObject({ batch: { news: NOTHING }, files: ['p.html'] });
});

test.each(['aside', 'div'])(
  'what changes on all pages (in a %s) is brought up to date, and is one piece of news',
  async (name) => {
    const names = ['a', 'b', 'c', 'd', 'e'];
    const blog = (latest) =>
      Object.fromEntries(
        ['', ...names].map((one) => [
          `/${one}`,
          page(one || 'front', one ? '' : links(...names), `<${name}>Latest: ${latest}</${name}>`),
        ]),
      );
    const served = blog('herons');
    const first = await site(served);
    Object.assign(served, blog('owls'), { '/a': blog('owls')['/a'].replace('The tide', 'A flood') });
    const { batch, disk } = await first.again();
    expect(batch.news).toEqual({ ...NOTHING, changed: 1, refreshed: 5 });
    expect(walk(disk).reached.filter((path) => disk.get(path).includes('owls'))).toHaveLength(6);
  },
);

describe.each([
  ['a refusal', () => 403, 'forbidden'],
  ['a bare notice', () => '<title>Maintenance</title>Back soon', 'maintenance'],
  ['a notice with menus', () => page('Back soon', `<nav>${links('/a', '/b', '/c')}</nav>`), 'maintenance'],
  ['a start page that has gone', () => 404, 'notFound'],
])('a check that meets %s', (_, trouble, cause) => {
  test.each([undefined, 'zip'])('could not check, changes nothing, and spoils no later one (%s)', async (saveAs) => {
    const served = { '/': page('front', links('a', 'b', 'c')), '/a': page('a'), '/b': page('b'), '/c': page('c') };
    let isDown = false;
    const first = await run(
      `${X}/`,
      (url, sent) => (isDown && !/\.(txt|xml)$/.test(url) ? trouble() : tagged(served)(url, sent)),
      { take: 'site', saveAs },
    );
    const written = first.writes.length;
    isDown = true;
    const failed = await first.again();
    expect([failed.batch.checkTrouble, failed.writes.slice(written)]).toEqual([cause, []]);
    [isDown, served['/']] = [false, page('front', links('a', 'b'))];
    const good = await failed.again();
    expect([good.batch.news, (await good.again()).batch.news]).toEqual([{ ...NOTHING, changed: 1, gone: 1 }, NOTHING]);
  });
});

test('what lies below a page that fails is not gone, and the rest is', async () => {
  const served = { '/': page('front', links('a', 'c')), '/a': page('a', links('b')), '/b': page('b'), '/c': page('c') };
  const first = await site(served);
  Object.assign(served, { '/': page('front', links('a')), '/a': 403 });
  const { rows, disk } = await first.again();
  expect([rows.filter(({ status }) => status === 'gone').map(({ url }) => url), wrongSums(disk)]).toEqual([
    [`${X}/c`],
    [],
  ]);
  expect(walk(disk, 'x.org/index.html').reached).toContain('x.org/b.html');
});

test('a weekly check that fails is tried again within hours, and removing its run leaves the schedule', async () => {
  const served = small();
  const first = await site(served);
  await first.logic.sources.watch(1, 'weekly');
  served['/'] = 403;
  let now = await first.settle();
  const waits = [];
  for (let nth = 0; nth < 3; nth++) {
    now = await now.wakeAt(now.remindAt + 1);
    await now.logic.sources.runDue();
    now = await now.settle();
    waits.push(Math.round((now.remindAt - Date.now()) / HOUR));
  }
  expect(waits).toEqual([1, 2, 4]);
  await now.logic.sources.remove(now.batch.id);
  expect((await now.settle()).batch).toBeUndefined();
  Object.assign(served, small());
  expect((await now.wakeAt(Date.now() + DAY)).batch).toMatchObject({ news: NOTHING, checkTrouble: undefined });
});

test("a sitemap's dates are trusted once they have proved true, and not after they have lied", async () => {
  const dates = { a: '2020-01-01', b: '2020-01-01' };
  const served = { '/': page('front'), '/a': page('a'), '/b': page('b') };
  const sitemap = () =>
    `<?xml version="1.0"?><urlset>${Object.entries(dates)
      .map(([name, day]) => `<url><loc>${X}/${name}</loc><lastmod>${day}T00:00:00Z</lastmod></url>`)
      .join('')}</urlset>`;
  let now = await run(`${X}/`, (url) => (url.endsWith('.xml') ? sitemap() : (served[url.replace(X, '')] ?? 404)), {
    take: 'site',
  });
  const after = async (days, change) => {
    now = await now.wakeAt(Date.now() + days * DAY);
    change?.(new Date().toISOString().slice(0, 10));
    now = await now.again();
    return now.asked.map((url) => url.replace(X, '')).join(' ');
  };
  expect(await after(3)).toBe('/ /a /b');
  expect(await after(3, (day) => ([served['/a'], dates.a] = [page('a2'), day]))).toBe('/ /a /b');
  expect(await after(3)).not.toContain('/b');
  expect(await after(40, () => (served['/b'] = page('b2')))).toContain('/b');
  expect([now.batch.news.changed, await after(3)]).toEqual([1, '/ /a /b']);
});

describe('a folder that has come from another computer', () => {
  test('is carried on, and holds no secret', async () => {
    const served = {
      ...small(),
      '/': page('front', links('a', 'map.pdf', 'c.pdf?token=5f2c9a1e7b3d4c60')),
      '/c.pdf?token=5f2c9a1e7b3d4c60': { type: 'application/pdf', body: '%PDF\0 c' },
    };
    const { disk, files } = await site(served, IN_SIGHT);
    expect([...disk].filter(([path, bytes]) => (path.startsWith('_mosey') ? bytes : path).includes('5f2c9a'))).toEqual(
      [],
    );
    served['/a'] = page('a', 'Second edition');
    const whole = [];
    const there = await site(served, { ...IN_SIGHT, disk }, whole);
    expect([there.files.filter((path) => !files.includes(path)), whole.includes('/map.pdf')]).toEqual([
      ['x.org/a (2027-01-15).html'],
      false,
    ]);
    expect([wrongSums(disk), [...disk.keys()].filter((path) => /^(manifest|SHA|Contents)/.test(path)).length]).toEqual([
      [],
      3,
    ]);
  });

  test.each([
    ['is cut short', (text) => text.slice(0, 200)],
    ['names a path outside it', (text) => text.replace('"x.org/map.pdf', '"../map.pdf')],
  ])('whose description %s has its equal files adopted all the same', async (_, spoil) => {
    const { disk } = await site(small(), IN_SIGHT);
    for (const [path, bytes] of disk) if (path.startsWith('_mosey')) disk.set(path, Buffer.from(spoil(String(bytes))));
    const { files, batch } = await site(small(), { ...IN_SIGHT, disk });
    expect([files.filter((path) => path.includes('map')), batch.news]).toEqual([['x.org/map.pdf'], undefined]);
  });
});

test('a description of a later format is left as it is', async () => {
  const { disk } = await site(small(), IN_SIGHT);
  const path = [...disk.keys()].find((one) => one.startsWith('_mosey'));
  await site(small(), { ...IN_SIGHT, disk: disk.set(path, Buffer.from('{"mosey":2}')) });
  expect(String(disk.get(path))).toBe('{"mosey":2}');
});

test('a shared part that was deleted comes back, and one that the user changed stays', async () => {
  const served = { ...small(), '/': page('front', links('a'), '<img src=b.png>'), '/b.png': picture('b') };
  const first = await site(served, IN_SIGHT);
  const [deleted, edited] = first.files.filter((path) => path.startsWith('_parts'));
  first.disk.delete(deleted);
  first.disk.set(edited, Buffer.from('Mine'));
  served['/'] += 'More';
  const { disk } = await first.again();
  expect([walk(disk).dead, String(disk.get(edited))]).toEqual([[], 'Mine']);
});

test.each([
  [
    'whose one file has been replaced',
    'linked',
    (year) => page('Reports', links(`${year}.pdf`)),
    { added: 1, gone: 1 },
  ],
  [
    'that is all there is',
    'site',
    (year) => `<title>Hours</title>Open in ${year}${links('https://y.org/')}`,
    { changed: 1 },
  ],
])('a start page %s is no maintenance notice', async (_, take, pageOf, news) => {
  let year = 2026;
  const first = await run(`${X}/`, (url) => (url === `${X}/` ? pageOf(year) : undefined), { take });
  year++;
  expect((await first.again()).batch).toMatchObject({ news, checkTrouble: undefined });
});

test.each([
  ['a notice', '<title>Maintenance</title>Back soon'],
  ['a refusal', 403],
])('%s on all but a cached front page is no result', async (_, trouble) => {
  const served = {
    '/': page('front', links('a', 'b', 'c')),
    '/a': page('a', links('d')),
    '/b': page('b'),
    '/c': page('c'),
    '/d': page('d'),
  };
  const first = await site(served);
  const written = first.writes.length;
  Object.assign(served, { '/a': trouble, '/b': trouble, '/c': trouble });
  const { batch, writes } = await first.again();
  expect([batch.checkTrouble !== undefined, writes.slice(written)]).toEqual([true, []]);
});

test('pages that only a sitemap names are not gone when it fails', async () => {
  const served = {
    '/': page('front'),
    '/a': page('a'),
    '/sitemap.xml': { type: 'text/xml', body: `<?xml version="1.0"?><urlset><url><loc>${X}/a</loc></url></urlset>` },
  };
  const first = await site(served);
  served['/sitemap.xml'] = 403;
  expect((await first.again()).batch.news).toEqual(NOTHING);
});

test('a page that missed the change of a picture gets it at the next check', async () => {
  const served = {
    '/': page('front', links('a', 'b', 'c')),
    '/p.png': picture('one'),
    ...Object.fromEntries(['a', 'b', 'c'].map((one) => [`/${one}`, page(one, '<img src=p.png>')])),
  };
  const [first, own] = [await site(served), served['/a']];
  Object.assign(served, { '/a': 403, '/p.png': picture('two') });
  const second = await first.again();
  served['/a'] = own;
  const { disk } = await second.again();
  expect([second.batch.missed, walk(disk, 'x.org/a.html').reached]).toEqual([
    1,
    ['_parts', 'x.org/a.html'].map((start) => (start === '_parts' ? holding(disk, '\ntwo')[0] : start)),
  ]);
});
