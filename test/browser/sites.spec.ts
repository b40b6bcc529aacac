import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { closesPage } from '../support/browser';
import { AS_SERVED, lookAtStart, serveSmallSite } from '../support/small-site';
import { walk, wrongSums } from '../support/walk';
import { expect, FAST, test } from './fixtures';

const diskOf = (mosey) => new Map(mosey.files().map((path) => [path.replace(/^got\//, ''), mosey.read(path)]));
const ended = (mosey) => expect.poll(() => mosey.files(), { timeout: 40_000 }).toContain('got/SHA256SUMS');

test('from the real popup to a copy that can be moved, shows all its parts, and reaches no host', async ({
  mosey,
  site,
}) => {
  serveSmallSite(site, 'a.test');
  await mosey.ask('settings', FAST);
  const popup = await mosey.realPopup();
  await popup.getByRole('tab', { name: 'Paste' }).click();
  await popup.getByRole('textbox', { name: 'Links', exact: true }).fill(site.url('a.test', '/docs/'));
  await popup.getByRole('textbox', { name: 'Folder' }).fill('got');
  await popup.getByRole('combobox', { name: 'Take' }).selectOption('Whole site');
  await mosey.endWorker();
  await closesPage(popup.getByRole('button', { name: /^Download 1/ }).click());
  await ended(mosey);
  expect([walk(diskOf(mosey)).dead, wrongSums(diskOf(mosey))]).toEqual([[], []]);

  const [moved, asked] = [join(mosey.folder, 'moved'), site.log.length];
  cpSync(join(mosey.downloads, 'got'), moved, { recursive: true });
  const page = await mosey.visit(pathToFileURL(join(moved, 'Contents.html')).href);
  await page.getByRole('link', { name: 'Start' }).first().click();
  await page.waitForURL(/index/);
  expect(await page.evaluate(lookAtStart)).toEqual(AS_SERVED);
  await page.frameLocator('iframe').getByRole('link').click();
  await expect(page.frameLocator('iframe').getByText('Chapter A')).toBeVisible();
  expect(site.log).toHaveLength(asked);
});

test('a site stops at its bound and its folder, and goes on past each with one click', async ({ mosey, site }) => {
  serveSmallSite(site, 'a.test');
  const prepare = (popup) => popup.getByRole('spinbutton', { name: 'Levels' }).fill('1');
  await mosey.download(site.url('a.test', '/docs/'), { settings: FAST, take: 'Whole site', prepare });
  await ended(mosey);
  const fromStart = () => walk(diskOf(mosey), 'a.test/docs/index.html');
  expect(fromStart().web).toEqual(['/blog', '/docs/a/b?x=1', '/docs/gone'].map((path) => site.url('a.test', path)));

  const panel = await mosey.open('panel');
  await expect(panel.getByText('/docs/a/', { exact: true }).first()).toBeVisible();
  await expect(panel.getByRole('button', { name: 'Open got' })).toBeVisible();
  await panel.getByRole('button', { name: 'Go on' }).click();
  await expect.poll(() => fromStart().reached).toContain('a.test/docs/a/b@x=1.html');
  await expect.poll(() => wrongSums(diskOf(mosey))).toEqual([]);

  await panel.locator('.left-out summary').click();
  await panel.getByRole('button', { name: /^Include a\.test:\d+\/blog/ }).click();
  await expect.poll(() => site.asked('a.test').at(-1).path).toBe('/blog');
});

test("a site's ZIP holds its copy, and a crash on the way loses none of it", async ({ mosey, site }) => {
  serveSmallSite(site, 'a.test');
  await mosey.download(site.url('a.test', '/docs/'), {
    settings: { minGapMs: 400 },
    take: 'Whole site',
    saveAs: 'ZIP',
  });
  await expect.poll(() => site.asked('a.test').length, { timeout: 30_000 }).toBeGreaterThan(8);
  await mosey.crash();
  await mosey.launch();
  await expect.poll(() => mosey.files(), { timeout: 40_000 }).toEqual(['got/got.zip']);
  const disk = new Map(
    Object.entries(unzipSync(mosey.read('got/got.zip'))).map(([path, bytes]) => [path, Buffer.from(bytes)]),
  );
  const { reached, dead } = walk(disk, 'a.test/docs/index.html');
  expect([reached.length, dead, wrongSums(disk)]).toEqual([9, [], []]);
});

test('an app with all its pages at one address needs its scripts, and then gives each route', async ({
  mosey,
  site,
}) => {
  const menu = '<a href="#/one">One</a><a href="#/two?id=top">Two</a>';
  const draw = `const name = location.hash.slice(2) || 'front'; document.title = name;
    document.body.innerHTML = '<h1 id=top><a href="#/' + location.hash.slice(2) + '?id=top">Here is ' + name + '</a></h1>${menu}'`;
  site.on('a.test', ({ path, page, send }) =>
    path === '/' ? page(`<title>App</title><body><script>${draw}</script>`) : send(404),
  );
  await mosey.download(site.url('a.test', '/'), { settings: FAST, take: 'Whole site' });
  await (await mosey.open('panel')).getByRole('button', { name: 'Run scripts' }).click();
  const texts = () => {
    const disk = diskOf(mosey);
    const { reached } = walk(disk, [...disk.keys()].find((path) => /Here is front/.test(disk.get(path))) ?? '');
    return reached.flatMap((path) => /Here is (\w+)/.exec(disk.get(path))?.[1] ?? []).sort();
  };
  await expect.poll(texts, { timeout: 40_000 }).toEqual(['front', 'one', 'two']);
});
