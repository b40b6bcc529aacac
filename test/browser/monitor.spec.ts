import AxeBuilder from '@axe-core/playwright';
import { until } from '../support/browser';
import { expect, expectSaved, FAST, test } from './fixtures';

/** A batch with a host in every state, and failures of two kinds. */
async function busyPanel(mosey, site) {
  site.on('strict.test', ({ nth, send, file }) => (nth >= 2 ? send(429, { 'retry-after': '600' }) : file()));
  site.on('guard.test', ({ send }) => send(403, { 'cf-mitigated': 'challenge' }));
  site.on('rotten.test', ({ path, send, page }) => (path.includes('0') ? page('<!doctype html>Oops') : send(404)));
  site.on('slow.test', () => {});
  await mosey.download(
    ['calm', 'strict', 'guard', 'rotten', 'slow'].flatMap((name) => site.links(`${name}.test`, 3)),
    { settings: { ...FAST, atOncePerHost: 1 } },
  );
  const panel = await mosey.open('panel');
  await expect(panel.getByText('4 files · 3 failed')).toBeVisible();
  await expect(panel.locator('.standing:visible')).toHaveText([/^Needs you/, /^Deferred/, /^(Working|No answer)/]);
  return panel;
}

test('what needs the user is first, and a host opens on its chart and events', async ({ mosey, site }) => {
  const panel = await busyPanel(mosey, site);
  const hosts = panel.locator('.host').getByRole('heading');
  await expect(hosts.first()).toHaveText('guard.test');
  await expect(panel.getByRole('img', { name: /Requests: \d, refused: 1/ })).toBeVisible();
  await expect(panel.getByText(/about 10 min left, set by strict\.test/)).toBeVisible();
  await panel.getByRole('button', { name: 'Details strict.test' }).click();
  await expect(panel.getByRole('figure')).toBeVisible();
  await expect(panel.getByRole('list', { name: 'Throttle events strict.test' })).toHaveText(
    /throttled \(429\) · asked for 10 min/,
  );
});

test('many hosts are counted by state, and a count narrows them', async ({ mosey, site }) => {
  site.on('*', ({ send }) => send(429, { 'retry-after': '600' }));
  await mosey.ask('command', { on: 'host', key: 'h0.test', action: 'pause' });
  await mosey.download(
    Array.from({ length: 60 }, (_, nth) => site.url(`h${nth}.test`, '/a.pdf')),
    { settings: FAST },
  );
  const panel = await mosey.open('panel');
  await expect(panel.getByRole('group', { name: 'Hosts in each state' })).toHaveText('59 Deferred1 Paused');
  await panel.getByRole('button', { name: '1 Paused' }).click();
  await expect(panel.locator('.host').getByRole('heading')).toHaveText(['h0.test']);
});

test('links can be searched, filtered by cause, retried by cause, and walked by keyboard', async ({ mosey, site }) => {
  const panel = await busyPanel(mosey, site);
  const rows = panel.getByRole('listbox').getByRole('option');
  await panel.getByRole('searchbox', { name: 'Search', exact: true }).fill('calm*2');
  await expect(rows.last()).toHaveText(/^calm2\.pdf/);
  await panel.getByRole('searchbox', { name: 'Search', exact: true }).fill('');
  await panel.getByRole('button', { name: '2 Not found' }).click();
  await expect(rows).toHaveText([/^rotten1/, /^rotten2/]);
  await panel.getByRole('listbox').press('End');
  await expect(panel.getByRole('region', { name: 'Details' })).toContainText('/rotten2.pdf');

  site.on('rotten.test', ({ file }) => file());
  await panel.getByRole('button', { name: 'Retry these Not found' }).click();
  await expect(panel.getByText('6 files · 1 failed')).toBeVisible();
});

test('the throttle log survives a restart, and can be filtered and exported', async ({ mosey, site }) => {
  site.on('*', ({ nth, host, send, file }) =>
    nth === 1 ? send(host === 'a.test' ? 429 : 503, { 'retry-after': '1' }) : file(),
  );
  const links = [...site.links('a.test', 1), ...site.links('b.test', 1)];
  await mosey.download(links);
  await expect((await mosey.open('panel')).getByText('Finished')).toBeVisible();
  await mosey.crash();
  const panel = await (await mosey.launch()).open('panel');
  await panel.getByRole('searchbox', { name: 'Filter by host' }).fill('503');
  await expect(panel.getByRole('list', { name: 'Throttle events' }).getByRole('listitem')).toHaveText([
    /b\.test retry started/,
    /b\.test throttled/,
  ]);
  await panel.getByRole('button', { name: 'Export Throttle events' }).click();
  await until(() => mosey.files().includes('throttle-events.csv'));
  expect(String(mosey.read('throttle-events.csv'))).toMatch(
    /\r\n.*Z,b\.test,retry started,503,1,1\r\n.*Z,b\.test,detected,503,1,1\r\n$/,
  );
});

test('it notifies once, keeps the machine awake and hides the bubble only while there is work', async ({
  mosey,
  site,
}) => {
  // The worker answers only once it has started, which also resets both.
  await mosey.ask('settings', {});
  const worker = await mosey.worker();
  await worker.evaluate(() => {
    globalThis.calls = [];
    const spy = (api, name, note) => {
      const real = api[name].bind(api);
      api[name] = (...args) => calls.push(note(...args)) && real(...args);
    };
    spy(chrome.notifications, 'create', (_, { title }) => title);
    spy(chrome.power, 'requestKeepAwake', () => 'awake');
    spy(chrome.power, 'releaseKeepAwake', () => 'may sleep');
    spy(chrome.downloads, 'setUiOptions', ({ enabled }) => (enabled ? 'shown' : 'hidden'));
  });
  const calls = () => worker.evaluate(() => calls);
  site.on('a.test', ({ nth, send, file }) => (nth === 1 ? send(403, { 'cf-mitigated': 'challenge' }) : file()));
  await mosey.download(site.links('a.test', 2), { settings: { keepAwake: true, hideDownloads: true } });
  const spell = ['awake', 'hidden', 'may sleep', 'shown'];
  await expect.poll(calls).toEqual([...spell, 'Mosey needs you: a.test']);
  await mosey.ask('command', { on: 'host', key: 'a.test', action: 'resume' });
  await expect.poll(calls).toEqual([...spell, 'Mosey needs you: a.test', ...spell, 'Finished: got']);
});

test('with no work, the worker sleeps, even beside an open panel', async ({ mosey, site }) => {
  await mosey.download(site.links('a.test', 1));
  await expectSaved(mosey, site.links('a.test', 1));
  const panel = await mosey.open('panel');
  await expect.poll(() => panel.evaluate(() => chrome.alarms.getAll())).toEqual([]);
  await mosey.detach();
  expect(await until(async () => !(await mosey.target('service_worker')), 90)).toBe(true);
});

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing, and nothing overflows at 360 px or zoomed, in ${colorScheme}`, async ({ mosey, site }) => {
    async function check(page, widths) {
      await page.bringToFront();
      await page.emulateMedia({ colorScheme });
      for (const width of widths) {
        await page.setViewportSize({ width, height: 800 });
        expect(
          await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
          `${page.url()} at ${width}`,
        ).toBe(0);
      }
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    }
    const panel = await busyPanel(mosey, site);
    await panel.getByRole('button', { name: 'Details strict.test' }).click();
    await panel.getByRole('listbox').getByRole('option').first().click();
    await panel.getByText('Export', { exact: true }).last().click();
    await check(panel, [1200, 180, 360]);
    const library = await mosey.open('library');
    await library.getByRole('list', { name: 'Library' }).getByRole('button').first().click();
    await check(library, [1200, 360]);
    await mosey.ask('settings', { rules: [{ pattern: '*.example.org' }] });
    await check(await mosey.open('options'), [360]);

    site.on('page.test', ({ page }) =>
      page('<h2>All</h2><a href="/a.pdf">One</a><a href="/logout">Out</a><img src="/a.png">'),
    );
    const page = await mosey.visit(site.url('page.test', '/'));
    const popup = await mosey.open('popup');
    await popup.getByRole('textbox', { name: 'Links' }).fill(`${site.url('calm.test', '/calm[0-2].pdf')}\nftp://x`);
    await popup.getByRole('textbox', { name: 'Folder' }).fill('got');
    for (const name of ['More choices', 'Limits']) await popup.locator('summary', { hasText: name }).click();
    await popup.getByRole('button', { name: 'Skip them' }).waitFor();
    await check(popup, [360, 540]);
    await page.bringToFront();
    await popup.getByRole('tab', { name: 'This page' }).dispatchEvent('click');
    await popup.getByText('1 of 3 ticked').waitFor();
    await check(popup, [360, 540]);
    await popup.getByRole('button', { name: 'Pictures as a grid' }).click();
    await check(popup, [360, 1200]);
    await popup.getByRole('button', { name: 'Take the page itself' }).click();
    await check(popup, [360, 660]);
    await check(await mosey.visit(`${mosey.origin}/src/ui/welcome/index.html`), [360]);
  });
}

test('Show in folder finds the file, or a neighbour once the browser has forgotten it', async ({ mosey, site }) => {
  await mosey.download(site.links('a.test', 2), { settings: { ...FAST, receipts: false } });
  const panel = await mosey.open('panel');
  await panel.getByText('Finished').waitFor();
  await panel.evaluate(() => {
    chrome.downloads.show = async (id) => (document.title = (await chrome.downloads.search({ id }))[0].filename);
  });
  await panel.getByRole('listbox').getByRole('option').first().click();
  await panel.getByRole('button', { name: 'Show in folder', exact: true }).click();
  await expect(panel).toHaveTitle(/got\/a0\.pdf$/);
  await panel.evaluate(() => chrome.downloads.erase({ query: ['a0.pdf'] }));
  await panel.getByRole('button', { name: 'Show in folder', exact: true }).click();
  await expect(panel).toHaveTitle(/got\/a1\.pdf$/);
});
