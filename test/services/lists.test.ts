import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { exportBatch } from '../../src/background/requests/export';
import { sha256 } from '../support/site';
import { fileAt, run } from '../support/worker';

const X = 'https://x.org/';
const listed = (path, served, more) => run(X + path, (url) => served[url.replace(X, '')], { take: 'listed', ...more });
const xml = (body) => `<?xml version="1.0"?>${body}`;
const episode = (nth) =>
  `<item><title>Talk ${nth}: a/b</title><pubDate>Tue, 0${nth} Mar 2026 23:30:00 -0800</pubDate><enclosure url="${X}${nth}/audio.mp3"/></item>`;
const feed = (more) => xml(`<rss><channel><title>Talks</title>${more}</channel></rss>`);

test('a feed gives its episodes by their titles, from its older pages too', async () => {
  const served = { feed: feed(`<atom:link rel="next" href="feed?p=2"/>${episode(2)}`), 'feed?p=2': feed(episode(1)) };
  const { files } = await listed('feed', served, { template: '{published} {name}.{ext}' });
  expect(files).toEqual(['Talks/2026-03-01 Talk 1_ a_b.mp3', 'Talks/2026-03-02 Talk 2_ a_b.mp3']);
});

test('paging stops after three pages that bring nothing new', async () => {
  const serve = (url) =>
    url.includes('feed')
      ? feed(`<link rel="next" href="feed?p=${Number(/\d+/.exec(url)) + 1}"/>${episode(1)}`)
      : undefined;
  expect((await run(`${X}feed`, serve, { take: 'listed' })).asked).toHaveLength(5);
});

test('by default a feed is saved, and one click takes what it lists', async () => {
  const { logic, files, batch, settle } = await run(`${X}feed.xml`, { [`${X}feed.xml`]: feed(episode(1)) });
  expect([files, batch.tally.savedList]).toEqual([['feed.xml'], 1]);
  await logic.batches.takeAgain(1, ['savedList'], { take: 'listed' });
  expect((await settle()).files).toEqual(['Talks/Talk 1_ a_b.mp3', 'feed.xml']);
});

test("a sitemap's index leads to its gzipped parts, and robots.txt holds for what they list", async () => {
  const part = xml(
    `<urlset>${['a.pdf', 'p/', 'no/b.pdf', 'delete/4'].map((path) => `<url><loc>${X}${path}</loc></url>`).join('')}</urlset>`,
  );
  const served = {
    'sitemap.xml': xml(
      `<sitemapindex>${['1.xml.gz', '2.xml.gz'].map((path) => `<sitemap><loc>${X}${path}</loc></sitemap>`).join('')}</sitemapindex>`,
    ),
    '1.xml.gz': { body: gzipSync(part) },
    '2.xml.gz': { body: gzipSync(part).subarray(0, 60) },
    'p/': '<title>A page</title><a href=below.pdf>More</a>',
    'robots.txt': { body: 'User-agent: *\nDisallow: /no/' },
  };
  expect(await listed('sitemap.xml', served)).toMatchObject({
    files: ['A page.html', 'a.pdf'],
    failures: ['notAList', 'disallowed'],
  });
});

const bucket = (keys, more = '') =>
  xml(
    `<ListBucketResult><Name>b</Name>${more}${keys.map((key) => `<Contents><Key>${key}</Key><Size>3000</Size></Contents>`).join('')}</ListBucketResult>`,
  );
const CUT = '<IsTruncated>true</IsTruncated>';
test.each([
  ['b', { b: bucket(['a b.csv', 'd/'], CUT), 'b?marker=d%2F': bucket(['d/e+.csv']) }],
  [
    'b?list-type=2',
    {
      'b?list-type=2': bucket(['a b.csv'], `${CUT}<NextContinuationToken>1+/=</NextContinuationToken>`),
      'b?list-type=2&continuation-token=1%2B%2F%3D': bucket(['d/e+.csv']),
    },
  ],
  [
    'b/?delimiter=/',
    {
      'b/?delimiter=/': bucket(
        ['a+b.csv'],
        '<EncodingType>url</EncodingType><CommonPrefixes><Prefix>d%2F</Prefix></CommonPrefixes>',
      ),
      'b/?delimiter=%2F&prefix=d%2F': bucket(['d/e+.csv']),
    },
  ],
])('the bucket at %s is read to its end', async (start, served) => {
  const { files, disk } = await listed(start, served);
  expect([files, disk.get('b/d/e+.csv')]).toEqual([['b/a b.csv', 'b/d/e+.csv'], fileAt(`${X}b/d/e%2B.csv`)]);
});

test("a IIIF collection gives each book's pages at full size and in order, also from a viewer's address", async () => {
  const context = (version) => ({ '@context': `http://iiif.io/api/presentation/${version}/context.json` });
  const old = (name) => ({
    label: name,
    images: [
      {
        resource: {
          '@id': 'small.jpg',
          service: { '@id': X + name, profile: 'http://iiif.io/api/image/2/level1.json' },
        },
      },
    ],
  });
  const choice = {
    type: 'Choice',
    items: [{ id: 'small.jpg', service: [{ id: `${X}n`, type: 'ImageService3' }] }, { id: 'x-ray.jpg' }],
  };
  const served = {
    all: {
      ...context(3),
      type: 'Collection',
      label: { none: ['Shelf'] },
      items: [{ id: `${X}old` }, { id: `${X}new` }],
    },
    old: {
      ...context(2),
      '@type': 'sc:Manifest',
      label: [{ '@value': 'Old', '@language': 'de' }],
      sequences: [{ canvases: ['z', 'a'].map(old) }],
    },
    new: {
      ...context(3),
      type: 'Manifest',
      label: { fr: ['New'] },
      items: [choice, { id: `${X}plain.png` }].map((body) => ({ items: [{ items: [{ body }] }] })),
    },
  };
  const { files, asked } = await listed(`view?manifest=${X}all`, served);
  expect(files).toEqual(['Shelf/New/0001.jpg', 'Shelf/New/0002.png', 'Shelf/Old/0001 z.jpg', 'Shelf/Old/0002 a.jpg']);
  expect(asked.slice(3)).toEqual(
    ['z/full/full/0/default.jpg', 'a/full/full/0/default.jpg', 'n/full/max/0/default.jpg', 'plain.png'].map(
      (path) => X + path,
    ),
  );
});

test('a list of checksums gives the files beside it, checked', async () => {
  const body = `${sha256(fileAt(`${X}d/a%20b.iso`))} *./a b.iso\r\nSHA256 (c.iso) = ${'0'.repeat(64)}\n`;
  expect(await listed('d/SHA256SUMS', { 'd/SHA256SUMS': { type: 'text/plain', body } })).toMatchObject({
    files: ['a b.iso'],
    failures: ['digest'],
  });
});

test("a Metalink's mirrors are tried in turn, past a wrong file too", async () => {
  const urls = ['dead', 'wrong', 'good', 'spare'].map(
    (host, nth) => `<url priority="${nth + 1}">https://${host}.org/a</url>`,
  );
  const metalink = xml(
    `<metalink><file name="a.iso"><hash type="sha-256">${sha256(fileAt('https://good.org/a'))}</hash>${urls.join('')}</file></metalink>`,
  );
  const { files, asked } = await listed('a.meta4', { 'a.meta4': metalink, 'https://dead.org/a': 500 });
  expect([files, asked.slice(1)]).toEqual([
    ['a.iso'],
    ['dead', 'wrong', 'good'].map((host) => `https://${host}.org/a`),
  ]);
});

test('the links of a held host go to their mirrors without asking it', async () => {
  const lines = [1, 2, 3].map((nth) => `https://a.org/${nth}.iso\thttps://b.org/${nth}.iso`);
  const { files, asked, batch } = await run(lines.join('\n'), (url) =>
    /a.org\/\d/.test(url) ? { status: 403, headers: { 'cf-mitigated': 'challenge' } } : undefined,
  );
  expect([files.length, asked.length, batch.state]).toEqual([3, 4, 'ended']);
});

test('a dead link is looked for in the Wayback Machine, and its result says of when the copy is', async () => {
  const available = (path) => `https://archive.org/wayback/available?url=${encodeURIComponent(X + path)}`;
  const served = {
    [available('a.pdf')]: {
      archived_snapshots: { closest: { available: true, status: '200', timestamp: '20190304050607' } },
    },
    [available('b.pdf')]: { archived_snapshots: {} },
  };
  const { logic, settle } = await run(`${X}a.pdf ${X}b.pdf`, (url) => (url.startsWith(X) ? 404 : served[url]));
  await logic.batches.takeAgain(1, ['notFound'], { fromArchive: true, keepPages: true });
  const { rows, disk, failures } = await settle();
  expect([disk.get('a.pdf'), rows[0].file.archivedOn, failures]).toEqual([
    fileAt(`https://web.archive.org/web/20190304050607id_/${X}a.pdf`),
    '2019-03-04',
    ['notArchived'],
  ]);
});

test("a paper's tags reach its name and its RIS", async () => {
  const tags = [
    ['pdf_url', 'a.pdf'],
    ['title', 'On moss'],
    ['author', 'Ann Lee'],
    ['author', 'Roy, Bo'],
    ['publication_date', '2020/5/6'],
    ['doi', '10.1/a'],
  ];
  const page = `${tags.map(([name, content]) => `<meta name=citation_${name} content="${content}">`).join('')}<body>`;
  const { logic, files } = await run(`${X}p`, { [`${X}p`]: page }, { template: '{author} {year} {title}.{ext}' });
  expect(files).toEqual(['Lee 2020 On moss.pdf']);
  const ris = await (await exportBatch(logic, { batch: 1, format: 'ris', which: 'all' })).text();
  expect(
    ris
      .trim()
      .split('\r\n')
      .map((line) => line.replace('  - ', ' ')),
  ).toEqual([
    'TY JOUR',
    'TI On moss',
    'AU Lee, Ann',
    'AU Roy, Bo',
    'PY 2020',
    'DA 2020/05/06',
    'DO 10.1/a',
    `UR ${X}p`,
    'L1 f/Lee 2020 On moss.pdf',
    'ER  -',
  ]);
});
