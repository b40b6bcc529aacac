// Pages that are hard to read or to judge, from the reply to the disk.
import { expect, test } from 'vitest';
import { run } from '../support/worker';

const X = 'https://x.org/';
const prose = (sentences) => `<p>${'Moss grows slowly on the north side. '.repeat(sentences)}`;
const BOX = '<form><input name=user><input type=password></form>';
const TAGS = '<title>Moss</title><meta name=citation_title content=Moss>';
const JOURNAL = `${TAGS}<meta name=citation_doi content=10.1/a>`;

test.each([
  ['a guide to signing in', X, `<title>How to sign in to your router</title>${BOX}${prose(60)}`, 'savedPage'],
  ['a sign-in form', X, `<title>Sign in</title>${BOX}${prose(5)}`, 'signIn'],
  ['a sign-in form among long menus', X, `<title>Sign in</title><nav>${prose(60)}</nav>${BOX}`, 'signIn'],
  ['a news item with citation tags', X, TAGS + prose(20), 'savedPage'],
  ['an essay with a DOI', X, JOURNAL + prose(300), 'savedPage'],
  ['an abstract', X, JOURNAL + prose(20), 'savedNoPdf'],
  ["a DOI's full text", 'https://doi.org/10.1000/a', JOURNAL + prose(300), 'savedNoPdf'],
  ["a DOI's empty page", 'https://doi.org/10.1000/a', JOURNAL, 'noPdf'],
  ['an abstract in place of a PDF', `${X}a.pdf`, JOURNAL + prose(20), 'noPdf'],
])('%s', async (_, url, page, status) => {
  const { rows, files } = await run(url, (asked) => (asked.includes('doi.org') ? { to: X } : page));
  expect([rows[0].status, files.length]).toEqual([status, Number(status.startsWith('saved'))]);
});

test.each([
  ['no charset', '', 'latin1'],
  ['no charset, in UTF-8', '', 'utf8'],
  [
    'a late charset',
    `<!--${'x'.repeat(3000)}--><meta http-equiv=content-type content="text/html; charset=iso-8859-1">`,
    'latin1',
  ],
])('a page with %s has the right name, text and links', async (_, head, encoding) => {
  const body = Buffer.from(
    `<!doctype html>${head}<title>Größe</title><p>Die Bäume sind schön.<a href="übung.pdf">Übung</a>`,
    encoding,
  );
  const served = { [X]: { type: 'text/html', body } };
  expect(String((await run(X, served)).disk.get('Größe.html'))).toContain('Die Bäume sind schön.');
  expect((await run(X, served, { take: 'linked' })).files).toEqual(['übung.pdf']);
});

test('an endless chain of imports stops at its limit, and stays small', async () => {
  const served = (url) =>
    url === X
      ? `<title>A</title><link rel=stylesheet href=1.css>${prose(3)}`
      : { type: 'text/css', body: `@import "${parseInt(url.replace(X, '')) + 1}.css"; p { color: #111 }` };
  const { rows, disk, asked } = await run(X, served);
  expect(rows[0]).toMatchObject({ status: 'partial', parts: { lacks: [{ url: `${X}12.css`, why: 'tooNested' }] } });
  expect(asked).toHaveLength(12);
  expect(disk.get('A.html').length).toBeLessThan(4000);
});

const index = (urls) =>
  `<?xml?><sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`;
const below = (url, count) => Array.from({ length: count }, (_, nth) => `${url}${nth}-`);
let token = 0;

test.each([
  ['a sitemap index', (url) => index(below(url, 8))],
  [
    'a bucket',
    () =>
      `<?xml?><ListBucketResult><IsTruncated>true</IsTruncated><NextMarker>${token++}</NextMarker><Contents><Key>a.bin</Key></Contents></ListBucketResult>`,
  ],
  ['a IIIF collection', (url) => ({ '@type': 'sc:Collection', next: `${url}n` })],
])('%s without end is stopped soon, with the reason', async (_, listAt) => {
  const { asked, batch } = await run(`${X}list`, (url) => (/\.(bin|txt)$/.test(url) ? undefined : listAt(url)), {
    take: 'listed',
  });
  expect(asked.length).toBeLessThan(60);
  expect([batch.state, batch.tally.endless > 0]).toEqual(['ended', true]);
});

test('a deep tree of lists with files at its leaves is read whole', async () => {
  const listAt = (url) =>
    url.split('-').length < 4 ? index(below(url, 4)) : `<?xml?><urlset><url><loc>${url}.pdf</loc></url></urlset>`;
  const { files, failures } = await run(`${X}list`, (url) => (/\.(pdf|txt)$/.test(url) ? undefined : listAt(url)), {
    take: 'listed',
  });
  expect([files.length, failures]).toEqual([64, []]);
});
