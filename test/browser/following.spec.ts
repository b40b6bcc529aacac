import { until } from '../support/browser';
import { bytesFor, bytesOf } from '../support/site';
import { startTlsSite } from '../support/tls';
import { expect, expectSaved, FAST, needs, test, withoutReceipts } from './fixtures';

const rowsOf = (panel) => panel.getByRole('listbox').getByRole('option');

/** Listings as nginx and Apache write them. A path that ends in a slash and is not in `folders` has one more folder. */
function serveTree(site, folders, hangsAt = () => false) {
  site.on('mirror.test', ({ path, send, page, file }) => {
    if (hangsAt(path)) return undefined;
    if (folders[`${path}/`]) return send(301, { location: `${path}/` });
    if (!path.endsWith('/')) return file();
    const links = ['?C=N;O=D', '../', ...(folders[path] ?? ['d/'])].map(
      (name) => `<a href="${name}">${name.slice(0, 4)}..&gt;</a>`,
    );
    return page(`<html><title>Index of ${path}</title><pre>${links.join('\n')}</pre>`);
  });
  return (path) => site.url('mirror.test', path);
}

test('each site rule asks a stand-in for what its download button would', async ({ mosey, site }) => {
  const services = {
    'arxiv.org': ['/abs/2301.00001', '/pdf/2301.00001'],
    'www.dropbox.com': ['/scl/fi/k/a.pdf?rlkey=key&dl=0', '/scl/fi/k/a.pdf?rlkey=key&dl=1'],
    'github.com': ['/o/r/blob/main/a.pdf', '/o/r/raw/main/a.pdf'],
    'drive.google.com': ['/file/d/ID/view?usp=sharing', '/uc?export=download&id=ID'],
    'moodle.test': ['/mod/resource/view.php?id=7', '/mod/resource/view.php?id=7&redirect=1'],
    'canvas.test': ['/courses/1/files/2?wrap=1', '/courses/1/files/2/download?download_frd=1'],
  };
  const tls = await startTlsSite(needs('openssl'), Object.keys(services));
  await mosey.crash();
  await mosey.launch({ standIns: Object.keys(services), flags: [tls.trustFlag] });
  for (const [host, [, download]] of Object.entries(services)) {
    tls.on(host, ({ path, send, page }) =>
      path === download
        ? send(302, { location: site.url('store.test', `/${host}.pdf`) })
        : page('<!doctype html>A viewer'),
    );
  }
  const prepare = (popup) => expect(popup.getByText('6 links to viewers will be rewritten')).toBeVisible();
  const links = Object.entries(services).map(([host, [viewer]]) => tls.url(host, viewer));
  await mosey.download(links, { settings: FAST, prepare });
  await expectSaved(
    mosey,
    Object.keys(services).map((host) => site.url('store.test', `/${host}.pdf`)),
  );

  await mosey.download(links, { folder: 'pages', tick: ['Save pages as they are'] });
  await expect((await mosey.open('panel')).getByText(/· 6 pages/)).toBeVisible();
  tls.stop();
});

test('a page that names its file is followed, and the result shows the way', async ({ mosey, site }) => {
  site.on('resolver.test', ({ send }) => send(302, { location: site.url('journal.test', '/article') }));
  site.on('journal.test', ({ path, response, file }) => {
    if (path !== '/article') return file();
    return response
      .writeHead(200, { 'content-type': 'text/html' })
      .end('<!doctype html><meta name="citation_pdf_url" content="/full.pdf"><body><p>');
  });
  await mosey.download(site.url('resolver.test', '/1'));
  await expectSaved(mosey, [site.url('journal.test', '/full.pdf')]);
  expect(site.asked('journal.test')[1].headers.referer).toBe(site.url('journal.test', '/article'));
  const panel = await mosey.open('panel');
  await rowsOf(panel).click();
  await expect(panel.getByRole('region', { name: 'Details' })).toContainText(
    `By way of${site.url('journal.test', '/article')}`,
  );
});

test('a paywall, a pointer and a shared placeholder are not plainly done', async ({ mosey, site }) => {
  site.on('journal.test', ({ path, send, page }) =>
    path === '/pdf'
      ? send(302, { location: '/article' })
      : page('<!doctype html><meta name=citation_pdf_url content=/pdf>'),
  );
  site.on('lfs.test', ({ file }) =>
    file({ 'content-type': 'text/plain' }, Buffer.from('version https://git-lfs.github.com/spec/v1\nsize 9\n')),
  );
  site.on('images.test', ({ path, send, file }) =>
    /gone/.test(path) ? send(302, { location: '/removed.png' }) : file(),
  );
  const images = ['/gone1.png', '/here.png', '/gone2.png'].map((path) => site.url('images.test', path));
  await mosey.download([site.url('journal.test', '/article'), site.url('lfs.test', '/data.json'), ...images], {
    settings: FAST,
  });
  const panel = await mosey.open('panel');
  await expect(rowsOf(panel)).toHaveText([
    /offers no PDF/,
    /Git LFS pointer/,
    /same as another/,
    /Saved · 3 kB/,
    /same as another/,
  ]);
  await panel.getByRole('button', { name: 'Show these links', exact: true }).click();
  await expect(rowsOf(panel)).toHaveCount(2);
});

test('a large batch of DOIs brings one warning, which offers a slow pace', async ({ mosey }) => {
  const popup = await mosey.open('popup');
  await popup
    .getByRole('textbox', { name: 'Links' })
    .fill(Array.from({ length: 30 }, (_, nth) => `10.1000/${nth}`).join('\n'));
  await popup.getByRole('button', { name: /^Go slowly/ }).click();
  await expect(popup.getByText(/suspend access/)).toBeHidden();
  expect((await mosey.ask('settings', {})).rules).toMatchObject([{ pattern: 'doi.org', minGapMs: 20_000 }]);
});

test('a bibliography names its files by author, year and title', async ({ mosey, site }) => {
  const prepare = async (popup) => {
    await popup.getByText('More choices').click();
    await popup.getByRole('combobox', { name: 'Names' }).selectOption('By author, year and title');
  };
  await mosey.download(
    `@article{a, author = {M{\\"u}ller, J.}, year = 2020, title = {On snails}, url = {${site.url('a.test', '/1.pdf')}}}`,
    { prepare },
  );
  await expect.poll(() => mosey.files()).toEqual(['got/Müller 2020 - On snails.pdf']);
});

test('a tree is rebuilt through a crash, under robots.txt and a filter, and each folder is read once', async ({
  mosey,
  site,
}) => {
  let hanging = true;
  const folders = {
    '/pub/': ['a.pdf', 'skip.zip', 'README', 'sub', 'sub/', 'private/'],
    '/pub/sub/': ['b%20c.pdf', '../sub/', 'last/'],
    '/pub/sub/last/': ['a.pdf'],
  };
  const at = serveTree(site, folders, (path) => hanging && path === '/pub/sub/last/');
  site.on('mirror.test/robots.txt', ({ send }) => send(200, {}, 'User-agent: *\nDisallow: /pub/private'));
  const prepare = (popup) => popup.getByRole('textbox', { name: 'Only these extensions' }).fill('.PDF');
  await mosey.download(at('/pub/'), { settings: FAST, take: 'What they list', prepare });
  await expect(
    (await mosey.open('panel')).getByText(/^2 files · 2 folders read · 2 left out · 1 failed/),
  ).toBeVisible();
  await until(() => site.log.some(({ path }) => path === '/pub/sub/last/'));

  await mosey.crash();
  hanging = false;
  await mosey.launch();
  await expect
    .poll(() => withoutReceipts(mosey.files()))
    .toEqual(['got/pub/a.pdf', 'got/pub/sub/b c.pdf', 'got/pub/sub/last/a.pdf']);
  expect(mosey.read('got/pub/sub/last/a.pdf')).toEqual(bytesOf(at('/pub/sub/last/a.pdf')));
  const asked = site.asked('mirror.test').map(({ path }) => path);
  expect(asked.filter((path) => ['/pub/', '/pub/sub/'].includes(path) || /private|zip/.test(path))).toEqual([
    '/pub/',
    '/pub/sub/',
  ]);
});

test('a tree with no end stops at 20 levels and says so', async ({ mosey, site }) => {
  await mosey.download(serveTree(site, {})('/d/'), { settings: FAST, take: 'What they list' });
  await expect(
    (await mosey.open('panel')).getByRole('button', { name: '1 Deeper than the limit of 20 levels' }),
  ).toBeVisible();
  expect(site.asked('mirror.test')).toHaveLength(21);
});

test('a listing that was saved as a page offers its folder with one click', async ({ mosey, site }) => {
  await mosey.download(serveTree(site, { '/pub/': ['a.pdf'] })('/pub/'), { settings: FAST });
  await (await mosey.open('panel')).getByRole('button', { name: 'Download the folders instead' }).click();
  await expect.poll(() => withoutReceipts(mosey.files())).toEqual(['got/Index of _pub_.html', 'got/pub/a.pdf']);
  expect(mosey.read('got/pub/a.pdf')).toEqual(bytesFor('mirror.test/pub/a.pdf'));
});

test('a page in a tree is saved as itself, though it names a file', async ({ mosey, site }) => {
  const paper = '<!doctype html><meta name="citation_pdf_url" content="/elsewhere.pdf">';
  site.on('mirror.test', ({ path, page }) => page(path === '/pub/' ? '<a href="paper.html">paper</a>' : paper));
  await mosey.download(site.url('mirror.test', '/pub/'), { settings: FAST, take: 'What they list' });
  await expectSaved(mosey, [Buffer.from(paper)]);
  expect(site.asked('mirror.test').map(({ path }) => path)).toEqual(['/pub/', '/pub/paper.html']);
});
