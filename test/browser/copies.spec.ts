import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { sha256 } from '../support/site';
import { expect, FAST, menu, test, withoutReceipts } from './fixtures';

const svg = (width) => Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="40"/>`);
const kept = (mosey) => withoutReceipts(mosey.files()).sort();

/** Pages by their path, and a picture of width N at `/N.svg`. */
function serve(site, host, pages) {
  site.on(host, ({ path, page, file, send }) => {
    const [, width] = /(\d+)\.svg$/.exec(path) ?? [];
    if (width) return file({ 'content-type': 'image/svg+xml' }, svg(width));
    const given = typeof pages[path] === 'function' ? pages[path]() : pages[path];
    if (given?.to) return send(302, { location: given.to });
    if (given === undefined) return send(404);
    return path.endsWith('.css')
      ? file({ 'content-type': 'text/css' }, Buffer.from(given))
      : page(`<!doctype html>${given}`);
  });
}

/** Opens a saved file, and sees that it asks for nothing. */
async function open(mosey, site, path) {
  await expect.poll(() => mosey.files(), { timeout: 30_000 }).toContain(path);
  const asked = site.log.length;
  const page = await mosey.visit(pathToFileURL(join(mosey.downloads, path)).href);
  expect(site.log).toHaveLength(asked);
  return page;
}

const widthsIn = (frame) => frame.evaluate(() => Array.from(document.images, (image) => image.naturalWidth));

test('a page becomes one file with its parts, says what is missing, and is mended with one click', async ({
  mosey,
  site,
}) => {
  const pages = {
    '/a': '<title>My: page</title><link rel=stylesheet href=/s.css><h1>Hi</h1><img src=10.svg><img src=/late><iframe src=/f></iframe><script>document.title = 1</script>',
    '/s.css': '@import "t.css";',
    '/t.css': 'h1 { color: rgb(1, 2, 3) }',
    '/f': '<img src=20.svg>',
  };
  serve(site, 'a.test', pages);
  await mosey.download(site.url('a.test', '/a'), { settings: FAST });
  const copy = await open(mosey, site, 'got/My_ page.html');
  await expect(copy.locator('h1')).toHaveCSS('color', 'rgb(1, 2, 3)');
  expect([await copy.title(), await widthsIn(copy), await widthsIn(copy.frames()[1])]).toEqual([
    'My: page',
    [10, 0],
    [20],
  ]);

  const panel = await mosey.open('panel');
  await expect(panel.getByText(/1 of 6 parts missing/)).toBeVisible();
  await expect(panel.getByText('Ended with 1 page not whole')).toBeVisible();
  pages['/late'] = { to: '/30.svg' };
  await panel.getByRole('button', { name: /^Retry/ }).click();
  await expect(panel.getByText('Finished')).toBeVisible();
  expect(await widthsIn(await open(mosey, site, kept(mosey)[0]))).toEqual([10, 30]);
});

const APP = `<title>App</title><div id=root></div><script>
  root.innerHTML = '<h1>Drawn</h1><input type=checkbox><select><option>a<option>b</select><canvas></canvas><p style="height:3000px"></p><img loading=lazy src=10.svg><p id=end>';
  document.querySelector('input').checked = true;
  document.querySelector('select').value = 'b';
  document.querySelector('canvas').getContext('2d').fillRect(0, 0, 9, 9);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('h1 { color: rgb(1, 2, 3) }');
  document.adoptedStyleSheets = [sheet];
  new IntersectionObserver(([one]) => one.isIntersecting && fetch('/more').then(() => end.attachShadow({ mode: 'closed' }).innerHTML = '<b>The end</b>')).observe(end);
</script>`;

test('an empty shell says so, and one click copies it as it is drawn', async ({ mosey, site }) => {
  serve(site, 'a.test', { '/app': APP, '/more': '' });
  await mosey.download(site.url('a.test', '/app'), { settings: FAST });
  const panel = await mosey.open('panel');
  await expect(panel.getByText('1 page needs its scripts to show its content.')).toBeVisible();
  expect(site.asked('a.test')).toHaveLength(1);
  await panel.getByRole('button', { name: 'Run scripts' }).click();
  await expect
    .poll(() => kept(mosey))
    .toEqual([expect.stringMatching(/^got\/App \(\d{4}-.+\)\.html$/), 'got/App.html']);
  const copy = await open(mosey, site, kept(mosey)[0]);
  await expect(copy.locator('h1')).toHaveCSS('color', 'rgb(1, 2, 3)');
  await expect(copy.getByRole('checkbox')).toBeChecked();
  await expect(copy.getByRole('combobox')).toHaveValue('b');
  await expect(copy.locator('canvas')).toHaveCSS('background-image', /data:image\/png/);
  await expect(copy.getByText('The end')).toBeVisible();
  expect(await widthsIn(copy)).toEqual([10]);
});

test('a page that a script leads to is scrolled through too', async ({ mosey, site }) => {
  const door = '<script>setTimeout(() => location.replace("/app"), 300)</script>';
  serve(site, 'a.test', { '/door': door, '/app': APP, '/more': '' });
  await mosey.download(site.url('a.test', '/door'), { settings: FAST, tick: ['Run scripts'] });
  await expect((await open(mosey, site, 'got/App.html')).getByText('The end')).toBeVisible();
});

test('a throttle that the tab meets counts, and no window outlives a killed worker', async ({ mosey, site }) => {
  site.on('a.test', ({ path, page, send, attempt }) => {
    if (path === '/app') page('<title>App</title><script>fetch("/api")</script>');
    else if (attempt === 1) send(429, { 'retry-after': '2' });
  });
  await mosey.download(site.url('a.test', '/app'), { settings: FAST, tick: ['Run scripts'] });
  await expect.poll(() => site.asked('a.test').length, { timeout: 20_000 }).toBe(4);
  const [, refused, again] = site.asked('a.test');
  expect(again.at - refused.at).toBeGreaterThan(2000);
  const options = await mosey.open('options');
  const windows = () =>
    options.evaluate(async () => (await chrome.tabs.query({ windowType: 'popup' })).map(({ id }) => id));
  const [left] = await windows();
  await mosey.close(await mosey.target('service_worker'));
  await options.evaluate(() =>
    chrome.runtime.sendMessage({ name: 'command', request: { on: 'batch', id: 1, action: 'cancel' } }),
  );
  await expect.poll(windows).toEqual([]);
  expect(left).toBeDefined();
});

test('an archived tab shows what was drawn and typed, and holds no secret', async ({ mosey, site }) => {
  const fields =
    '<input type=password value=keep-out-1><input type=hidden value=keep-out-2><input id=typed type=password><textarea></textarea>';
  const html = `<title>Tab</title><img src=/40.svg>${fields}<div><template shadowrootmode=closed>${fields}</template></div>`;
  serve(site, 'a.test', {
    '/': `${html}<iframe src=/frame></iframe>`,
    '/frame': html,
    '/other': '<title>Other</title>Words',
  });
  const page = await mosey.visit(site.url('a.test', '/'));
  await page.locator('#typed').fill('keep-out-3');
  await page.locator('textarea').fill('Typed');
  await menu(mosey, page, { menuItemId: 'archivePage' });
  const copy = await open(mosey, site, 'Mosey/a.test/Tab.html');
  await expect(copy.locator('textarea').first()).toHaveValue('Typed');
  expect([await widthsIn(copy), await widthsIn(copy.frames()[1])]).toEqual([[40], [40]]);
  expect(String(mosey.read('Mosey/a.test/Tab.html'))).not.toContain('keep-out');
  expect(site.asked('a.test').filter(({ path }) => path === '/')).toHaveLength(1);

  await menu(mosey, await mosey.visit(site.url('a.test', '/other')), { menuItemId: 'archiveAllTabs' });
  await expect.poll(() => kept(mosey).length).toBe(3);
});

test('a WACZ indexes the page as it was served, and all that its scripts asked for', async ({ mosey, site }) => {
  serve(site, 'a.test', { '/app': APP, '/more': '' });
  await mosey.download(site.url('a.test', '/app'), { settings: FAST, saveAs: 'WACZ', tick: ['Run scripts'] });
  await expect.poll(() => mosey.files(), { timeout: 30_000 }).toEqual(['got/got.wacz']);
  const zip = unzipSync(mosey.read('got/got.wacz'));
  const linesOf = (path) => Buffer.from(zip[path]).toString().trim().split('\n');
  const records = linesOf('indexes/index.cdx').map((line) => {
    const { url, offset, length } = JSON.parse(line.slice(line.indexOf('{')));
    return [new URL(url).pathname, String(gunzipSync(zip['archive/data.warc.gz'].subarray(offset, offset + length)))];
  });
  expect(records).toEqual([
    ['/10.svg', expect.stringContaining('<svg')],
    ['/app', expect.stringContaining(APP)],
    ['/more', expect.stringContaining('200 OK')],
  ]);
  expect(JSON.parse(linesOf('pages/pages.jsonl')[1])).toMatchObject({ url: site.url('a.test', '/app'), title: 'App' });
  const { resources } = JSON.parse(linesOf('datapackage.json').join(''));
  expect(resources.map(({ hash }) => hash)).toEqual(resources.map(({ path }) => `sha256:${sha256(zip[path])}`));
});
