// A site's copy: what is in it, and that each of its addresses leads somewhere.
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { placesOutside, widen } from '../../src/background/requests/scope';
import { walk, wrongSums } from '../support/walk';
import { run } from '../support/worker';

const X = 'https://x.org';
const PROSE = `<p>${'The tide came in over the flats. '.repeat(40)}`;
const link = (href, text = 'Go') => `<a href="${href}">${text}</a>`;
const page = (name, ...body) => `<title>${name}</title><h1>Here is ${name}.</h1>${body.join('')}${PROSE}`;
const typed = (type, body) => ({ type, body });
const picture = (name) => typed('image/png', Buffer.from(`\x89PNG\r\n\x1a\n${name}`, 'latin1'));
const copy = (served, options, start = '/docs/') =>
  run(X + start, (url) => served[url.replace(X, '')] ?? (/\.(pdf|mp4)$/.test(url) ? undefined : 404), {
    take: 'site',
    ...options,
  });
const unnumbered = (paths) => paths.map((path) => path.replace(/-[\da-f]{12}/, ''));

/** All its archives, unpacked one over the other. */
function opened(disk) {
  const zips = [...disk].filter(([path]) => path.endsWith('.zip'));
  const entries = zips.flatMap(([, bytes]) => Object.entries(unzipSync(bytes)));
  return zips.length === 0 ? disk : new Map(entries.map(([path, bytes]) => [path, Buffer.from(bytes)]));
}

describe.each([undefined, 'zip'])('saved as %s', (saveAs) => {
  test('every link leads to its page, or to the site, whatever became of its address', async () => {
    const hrefs = ['moved', 'gone', 'report', 'Robin', 'ROBIN', 'same', 'same.html', 'twin', 'folder', '/blog/'];
    const served = {
      '/docs/': page('front', ...hrefs.map((href) => link(`${href}#part`))),
      '/docs/moved': { to: `${X}/docs/new/place` },
      '/docs/new/place': page('place'),
      '/docs/report': { type: 'application/pdf', body: '%PDF-1.4 \0' },
      '/docs/Robin': page('Robin'),
      '/docs/ROBIN': page('ROBIN'),
      '/docs/same': page('bare'),
      '/docs/same.html': page('ended'),
      '/docs/twin': page('Robin'),
      '/docs/folder': { to: `${X}/docs/folder/` },
      '/docs/folder/': page('folder', link('../')),
    };
    const disk = opened((await copy(served, { saveAs })).disk);
    const written = Array.from(
      String(disk.get('x.org/docs/index.html')).matchAll(/href="([^"]+)#part"/g),
      ([, href]) => href,
    );
    const titleAt = (href) =>
      /<title>(\w+)/.exec(disk.get(`x.org/docs/${decodeURIComponent(href)}`) ?? '')?.[1] ?? href;
    expect(written.map(titleAt)).toEqual([
      'place',
      `${X}/docs/gone`,
      'report.pdf',
      'Robin',
      'ROBIN',
      'bare',
      'ended',
      'Robin',
      'folder',
      `${X}/blog/`,
    ]);
    expect([walk(disk).dead, wrongSums(disk)]).toEqual([[], []]);
  });

  test('a part is one file, also one that is linked to', async () => {
    const head = '<link rel=stylesheet href=/s.css><img src=/logo.png?v=1>';
    const served = {
      '/docs/': page('front', head, link('a/b'), link('/photo.png'), '<img src=/photo.png><img src=/same.png>'),
      '/docs/a/b': page('b', head, '<img src=/logo.png?v=2><video><source src="https://cdn.org/a.mp4"></video>'),
      '/s.css': typed(
        'text/css',
        '@import "t.css"; h1{background:url(logo.png);font-family:f} .none{background:url(unused.png)}',
      ),
      '/t.css': typed('text/css', '@font-face{font-family:f;src:url(f.woff2)}'),
      '/f.woff2': typed('font/woff2', 'wOF2\0'),
      '/photo.png': picture('photo'),
      '/same.png': picture('photo'),
      ...Object.fromEntries(['', '?v=1', '?v=2'].map((query) => [`/logo.png${query}`, picture('logo')])),
    };
    const disk = opened((await copy(served, { saveAs })).disk);
    const { reached, dead, web } = walk(disk);
    expect(unnumbered(reached)).toEqual([
      'Contents.html',
      ...['f.woff2', 'logo.png', 'photo.png', 's.css', 'same.png', 't.css'].map((name) => `_parts/${name}`),
      'cdn.org/a.mp4',
      'x.org/docs/a/b.html',
      'x.org/docs/index.html',
    ]);
    expect([dead, web, wrongSums(disk)]).toEqual([[], [], []]);
    expect([...disk.keys()].filter((path) => !reached.includes(path) && !/^(manifest|SHA|_mosey)/.test(path))).toEqual(
      [],
    );
  });

  test('after "Go on", earlier pages lead to the new ones', async () => {
    const served = { '/docs/': page('front', link('a')), '/docs/a': page('a', link('b')), '/docs/b': page('b') };
    const first = await copy(served, { saveAs, levels: 1 });
    expect(walk(opened(first.disk))).toMatchObject({ dead: [], web: [`${X}/docs/b`] });
    const { disk, asked } = await first.command('goOn');
    expect(walk(opened(disk), 'x.org/docs/index.html').reached).toContain('x.org/docs/b.html');
    expect(asked).toHaveLength(3);
    expect(saveAs ? [] : wrongSums(disk)).toEqual([]);
  });
});

test('a page is on disk before the next ones are asked for', async () => {
  const order = [];
  const served = (url) => (order.push(url), url.endsWith('/') ? page('front', link('a'), link('b')) : page(url));
  const { writes } = await run(`${X}/`, served, { take: 'site', levels: 1 });
  expect(writes.slice(0, 3)).toEqual(['index', 'a', 'b'].map((name) => `f/x.org/${name}.html`));
  expect(writes.filter((path) => path.includes('x.org'))).toHaveLength(3);
});

test("files, frames and a list's next page are taken from outside the folder, and the rest is counted", async () => {
  const served = {
    '/docs/': page(
      'Birds',
      link('/files/a.pdf'),
      link('/w/list?from=k', 'next page'),
      link('last'),
      link('/blog/a'),
      link('/blog/b'),
      link('https://y.org/b.pdf'),
      '<iframe src=/menu></iframe>',
    ),
    '/w/list?from=k': page('Birds', link('/docs/knot')),
    '/docs/knot': page('knot'),
    '/menu': page('menu', link('/docs/framed')),
    '/docs/framed': page('framed'),
    '/docs/last': page('Last chapter', link('/other/', 'Next')),
    '/other/': page('Other manual'),
    '/blog/a': page('post a', link('c')),
    '/blog/b': page('post b'),
    '/blog/c': page('post c'),
  };
  const { files, logic, settle } = await copy(served);
  expect(files).toEqual(
    [
      'docs/framed.html',
      'docs/index.html',
      'docs/knot.html',
      'docs/last.html',
      'files/a.pdf',
      'menu.html',
      'w/list@from=k.html',
    ].map((path) => `x.org/${path}`),
  );
  const asked = placesOutside(logic, { batch: 1 });
  await settle();
  expect(await asked).toEqual([
    { pattern: 'x.org/blog/', count: 2 },
    { pattern: 'y.org/', count: 1 },
    { pattern: 'x.org/other/', count: 1 },
  ]);
  await widen(logic, { batch: 1, pattern: 'x.org/blog/' });
  const { disk } = await settle();
  expect(walk(disk, 'x.org/docs/index.html').reached).toContain('x.org/blog/c.html');
  expect(wrongSums(disk)).toEqual([]);
});

test('"Also include" reaches another site only by its name', async () => {
  const served = { '/docs/': page('front', link('/w/a'), link('https://y.org/w/a'), link('https://z.org/a')) };
  const { asked } = await copy(served, { alsoInclude: ['/w/', 'z.org'] });
  expect(asked.sort()).toEqual([`${X}/docs/`, `${X}/w/a`, 'https://z.org/a']);
});

test.each([
  ['that robots.txt names', { '/robots.txt': typed('text/plain', `Sitemap: ${X}/all.xml`) }, '/all.xml'],
  ['at the root', {}, '/sitemap.xml'],
  ['in the folder', {}, '/docs/sitemap.xml'],
])('a sitemap %s brings the pages that nothing links to', async (_, more, at) => {
  const listing = (outer, inner, paths) =>
    `<?xml version="1.0"?><${outer}>${paths.map((path) => `<${inner}><loc>${X}${path}</loc></${inner}>`).join('')}</${outer}>`;
  const { disk, batch } = await copy({
    ...more,
    '/docs/': page('front'),
    [at]: listing('sitemapindex', 'sitemap', ['/pages.xml', '/broken.xml']),
    '/broken.xml': 500,
    '/pages.xml': listing('urlset', 'url', ['/docs/', '/docs/lonely', '/blog/a']),
    '/docs/lonely': page('lonely'),
  });
  expect(walk(disk).reached).toEqual(['Contents.html', 'x.org/docs/index.html', 'x.org/docs/lonely.html']);
  expect([batch.progress.failed, batch.leftOut]).toEqual([0, {}]);
});

test('a frameset and a page that has moved can be walked', async () => {
  const { disk } = await copy({
    '/docs/': '<title>Frames</title><frameset><frame src=menu><frame name=main src=old></frameset>',
    '/docs/menu': page('menu', '<base target=main>', link('a')),
    '/docs/old': '<title>Moved</title><meta http-equiv=refresh content="0;url=new">',
    '/docs/a': page('a'),
    '/docs/new': page('new'),
  });
  expect(walk(disk, 'x.org/docs/index.html').reached).toHaveLength(5);
  expect(String(disk.get('x.org/docs/menu.html'))).toContain('<base target="main">');
});

test('a frame never leads to a file that could run a script', async () => {
  const { disk } = await copy({
    '/docs/': page('front', '<iframe src=drawing></iframe>'),
    '/docs/drawing': typed('image/svg+xml', '<svg><script>1</script></svg>'),
  });
  expect(/<iframe[^>]*>/.exec(disk.get('x.org/docs/index.html'))[0]).toBe(`<iframe src="${X}/docs/drawing">`);
});

test('a site that says nofollow stops, and goes on when the user wants it', async () => {
  const closed = (name, next) => `<meta name=robots content="index, nofollow">${page(name, link(next))}`;
  const { batch, logic, settle } = await copy({
    '/docs/': closed('front', 'a'),
    '/docs/a': closed('a', 'b'),
    '/docs/b': closed('b', 'a'),
  });
  expect(batch.leftOut).toEqual({ nofollowPage: 1 });
  await widen(logic, { batch: 1 });
  expect(walk((await settle()).disk, 'x.org/docs/index.html').reached).toHaveLength(3);
});

test('a WACZ has a page under each address that is linked, and says when clicks need scripts', async () => {
  const router = typed('text/javascript', 'history.pushState({}, "", to); import(to + ".js")');
  const served = {
    '/docs/': page('front', link('a')),
    '/docs/a': page('a', link('index.html'), '<script src=app.js></script>'),
    '/docs/app.js': router,
  };
  const { disk, rows } = await copy({ ...served, '/docs/index.html': served['/docs/'] }, { saveAs: 'wacz' });
  expect(Buffer.from(unzipSync(disk.get('f.wacz'))['indexes/index.cdx']).toString()).toContain(
    'org,x)/docs/index.html',
  );
  expect(rows.map(({ status }) => status)).toEqual(['savedPage', 'shell']);
});
