// Every take goes through one gate, and reads pages in one way.
import { describe, expect, test } from 'vitest';
import { look } from '../../src/background/requests/look';
import { readBackup, writeBackup } from '../../src/core/source/backup';
import { OPTION_NAMES, OPTIONS } from '../../src/core/take/options';
import { choicesFor, TAKE_NAMES } from '../../src/core/take/takes';
import { run } from '../support/worker';

const X = 'https://x.org/docs/';
const link = (href, more = '') => `<a href="${href}" ${more}>Link</a>`;
const crawl = (served, options) => run(X, (url) => served[url.replace(X, '')], options);
const NEXT = { 'next.html': link('a.pdf') };

describe.each(['site', 'linked'])('a crawl (%s)', (take) => {
  test.each([
    ['rel', link('next.html', 'rel="noopener nofollow"')],
    ['a robots meta tag', `<meta name=ROBOTS content="noindex, nofollow">${link('next.html')}`],
    ['a robots meta tag that says none', `<meta name=robots content=none>${link('next.html')}`],
    ['X-Robots-Tag', { type: 'text/html', body: link('next.html'), headers: { 'x-robots-tag': 'nofollow' } }],
  ])('heeds nofollow in %s, unless it is told not to', async (where, start) => {
    const heeding = await crawl({ '': start, ...NEXT }, { take });
    expect([heeding.asked, heeding.leftOut]).toEqual([
      [X],
      { [`${X}next.html`]: where === 'rel' ? 'nofollow' : 'nofollowPage' },
    ]);
    expect((await crawl({ '': start, ...NEXT }, { take, ignoreRobots: true })).asked).toContain(`${X}a.pdf`);
  });

  test('follows a link that one page marks nofollow and another does not', async () => {
    const served = {
      '': link('a.html', 'rel=nofollow') + link('b.html'),
      'b.html': link('a.html'),
      'a.html': link('a.pdf'),
    };
    const { asked, leftOut } = await crawl(served, { take, levels: 5 });
    expect([asked.at(-1), leftOut]).toEqual([`${X}a.pdf`, {}]);
  });

  test('goes by the first base', async () => {
    const { asked } = await crawl({ '': `<base href=one/><base href=two/>${link('a.pdf')}` }, { take });
    expect(asked).toEqual([X, `${X}one/a.pdf`]);
  });

  test("reads on after an icon's empty title", async () => {
    const { asked } = await crawl({ '': `<svg><title/><style/></svg>${link('a.pdf')}` }, { take });
    expect(asked).toEqual([X, `${X}a.pdf`]);
  });
});

describe.each(['site', 'linked', 'listed'])('what a pattern leaves out (%s)', (take) => {
  const served = {
    '': `<title>Index of /docs/</title>${['old/', 'old-a.pdf', 'old-b.pdf', 'new.pdf'].map((one) => link(one)).join('')}`,
    'old/': '<title>Index of /docs/old/</title>',
  };
  const old = ['old/', 'old-a.pdf', 'old-b.pdf'].map((path) => X + path);

  test('is not asked for, and has its reason in its row and the manifest', async () => {
    const { asked, leftOut, disk } = await crawl(served, { take, leaveOut: ['old'] });
    expect([asked, leftOut]).toEqual([[X, `${X}new.pdf`], Object.fromEntries(old.map((url) => [url, 'pattern']))]);
    expect(String(disk.get('manifest.csv'))).toMatch(/old-a\.pdf,.*left out.*,pattern\r/);
  });

  test('is taken after all, one or all of its kind', async () => {
    const first = await crawl(served, { take, leaveOut: ['old'] });
    const one = await first.tell({ on: 'link', id: first.idOf(`${X}old-b.pdf`), action: 'takeAfterAll' });
    expect(Object.keys(one.leftOut).sort()).toEqual([`${X}old-a.pdf`, `${X}old/`]);
    const all = await one.tell({ on: 'leftOut', id: 1, reason: 'pattern' });
    expect(all.files.filter((path) => path.endsWith('.pdf'))).toHaveLength(3);
    expect(Object.values(all.leftOut)).not.toContain('pattern');
  });
});

test("the Wayback Machine is asked for a feed's dead enclosure, and its host is not", async () => {
  const feed = `<?xml version="1.0"?><rss><channel><title>Talks</title><item><enclosure url="${X}a.mp3"/></item></channel></rss>`;
  const served = (url) =>
    ({ [X]: feed, [`${X}a.mp3`]: 404 })[url] ??
    (url.includes('/available')
      ? { archived_snapshots: { closest: { status: '200', timestamp: '2019' } } }
      : undefined);
  const { logic, settle } = await run(X, served, { take: 'listed' });
  await logic.batches.takeAgain(1, ['notFound'], { fromArchive: true, keepPages: true });
  const { asked, rows } = await settle();
  expect([asked.slice(2).map((url) => new URL(url).host), rows[0].status]).toEqual([
    ['archive.org', 'web.archive.org'],
    'saved',
  ]);
});

test.each(TAKE_NAMES)('a backup keeps all that was chosen for %s', (take) => {
  const typed = Object.fromEntries(
    OPTION_NAMES.map((name) => [name, { switch: name !== 'keepPages', count: '3', list: 'pdf' }[OPTIONS[name].kind]]),
  );
  const options = { folder: 'f', fromArchive: true, unticked: [X], ...choicesFor(take, typed) };
  expect(
    readBackup(writeBackup({ settings: {}, sources: [{ period: 'daily', options, links: [] }] })).sources[0].options,
  ).toEqual(options);
});

test('an HTML attachment that has changed is changed, and not new', async () => {
  let words = 'First';
  const served = () => ({
    type: 'text/html',
    body: `<title>Report</title>${words}`,
    headers: { 'content-disposition': 'attachment; filename=r.html' },
  });
  const first = await run(`${X}report`, served);
  words = 'Second';
  const second = await first.again();
  expect([second.rows[0].status, (await second.again()).rows[0].status]).toEqual(['changed', 'unchanged']);
});

test('Look says what an address holds, at its pace, and makes no batch', async () => {
  const served = { '': `<title>Index of /docs/</title>${link('a.pdf')}${link('b.pdf')}` };
  const { logic, settle } = await run(`${X}first.pdf`, (url) => served[url.replace(X, '')]);
  const sight = look(logic, { link: { url: X } });
  // Its request must have reached the queue before the clock runs on.
  for (let turns = 0; turns < 20; turns++) await new Promise(setImmediate);
  const { batch, asked } = await settle();
  expect(await sight).toMatchObject({ kind: 'folder', take: 'listed', count: 2 });
  expect([batch.id, asked]).toEqual([1, [`${X}first.pdf`, X]]);
});
