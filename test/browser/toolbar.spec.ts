// The main jobs through the real popup, which closes, with the panel closed and the worker ended just before the click.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILT } from '../../cli/extension';
import { Browser, closesPage, until } from '../support/browser';
import { expect, expectSaved, FAST, test, withoutReceipts } from './fixtures';

const field = (popup, name) => popup.getByRole('textbox', { name, exact: true });
const primary = (popup) => popup.locator('form[aria-busy=false] button.primary');
const batchesOf = async (mosey) => (await mosey.ask('status', { hosts: 0, batches: 10 })).batches;

async function popupOver(mosey, url) {
  await (await mosey.visit(url)).bringToFront();
  return reopened(mosey);
}

async function reopened(mosey) {
  await mosey.walkAway();
  const popup = await mosey.realPopup();
  await popup.locator('form[aria-busy=false]').waitFor();
  return popup;
}

/** The popup is gone as soon as the click's handlers have run. */
async function lastClick(mosey, button) {
  await button.click({ trial: true });
  await mosey.endWorker();
  await closesPage(button.evaluate((element) => (element.click(), close())));
}

test('a pasted list starts once, and leaves an empty draft', async ({ mosey, site }) => {
  const links = site.links('a.test', 3);
  const popup = await popupOver(mosey, 'about:blank');
  await field(popup, 'Links').fill(links.join('\n'));
  await field(popup, 'Folder').fill('first');
  await lastClick(mosey, primary(popup).filter({ hasText: '3 links' }));
  await expectSaved(mosey, links);
  const next = await reopened(mosey);
  await expect(field(next, 'Links')).toHaveValue('');
  await expect(field(next, 'Folder')).not.toHaveValue('first');
  expect(await batchesOf(mosey)).toHaveLength(1);
});

test('so does a list that is too long for an order', async ({ mosey, site }) => {
  const popup = await popupOver(mosey, 'about:blank');
  await field(popup, 'Links').fill(site.url('a.test', '/[1-40000].pdf'));
  await lastClick(mosey, primary(popup).filter({ hasText: '40,000 links' }));
  await until(() => mosey.files().includes('Mosey/a.test/2.pdf'));
  expect(await batchesOf(mosey)).toMatchObject([{ size: 40_000 }]);
});

test('an order that is done again after a crash starts no second batch', async ({ mosey, site }) => {
  const popup = await mosey.open('popup');
  await field(popup, 'Links').fill(site.links('a.test', 1).join());
  await popup.evaluate(() =>
    chrome.storage.session.onChanged.addListener(
      (all) => (window.seen ??= Object.entries(all).find(([key]) => key.startsWith('order'))),
    ),
  );
  await primary(popup).click();
  await expectSaved(mosey, site.links('a.test', 1));
  await mosey.endWorker();
  await popup.evaluate(() => chrome.storage.session.set({ [seen[0]]: seen[1].newValue }));
  await until(() => popup.evaluate(async () => !(await chrome.storage.session.getKeys()).includes(seen[0])));
  expect(await batchesOf(mosey)).toHaveLength(1);
});

test('the open page is archived', async ({ mosey, site }) => {
  site.on('a.test', ({ page }) => page('<title>Moss</title><p>It grows.'));
  const popup = await popupOver(mosey, site.url('a.test', '/'));
  await lastClick(mosey, primary(popup).filter({ hasText: 'Archive this page' }));
  await expect.poll(() => mosey.files()).toEqual(['Mosey/a.test/Moss.html']);
});

test('the picker keeps its search and ticks while it is closed, and then takes what is ticked', async ({
  mosey,
  site,
}) => {
  const names = ['moss1', 'moss2', 'fern'];
  site.on('a.test', ({ path, page, file }) =>
    path === '/' ? page(names.map((name) => `<p><a href=${name}.pdf>${name}</a>`).join('')) : file(),
  );
  const first = await popupOver(mosey, site.url('a.test', '/'));
  await first.getByRole('searchbox').fill('moss');
  await first.getByRole('option', { name: /moss2/ }).click();
  const popup = await reopened(mosey);
  await expect(popup.getByRole('searchbox')).toHaveValue('moss');
  await lastClick(mosey, primary(popup).filter({ hasText: '2 links' }));
  await expectSaved(
    mosey,
    ['/moss1.pdf', '/fern.pdf'].map((path) => site.url('a.test', path)),
  );
  await expect((await reopened(mosey)).getByRole('searchbox')).toHaveValue('');
});

test("Look's choices last while it is closed, and only for their address", async ({ mosey, site }) => {
  site.on('a.test', ({ path, page, file }) =>
    path === '/pub/' ? page('<title>Index of /pub</title><a href=a.pdf>a</a><a href=b.pdf>b</a>') : file(),
  );
  await mosey.ask('settings', FAST);
  const first = await popupOver(mosey, 'about:blank');
  await field(first, 'Links').fill(site.url('a.test', '/pub/'));
  await first.getByRole('button', { name: 'Look' }).click();
  await first.getByRole('option', { name: /a\.pdf/ }).click();
  const popup = await reopened(mosey);
  const take = popup.getByRole('combobox', { name: 'Take' });
  await field(popup, 'Links').fill(site.url('a.test', '/other'));
  await expect(take).toHaveValue('links');
  await field(popup, 'Links').fill(site.url('a.test', '/pub/'));
  await expect(take).toHaveValue('listed');
  await lastClick(mosey, primary(popup));
  await until(() => mosey.files().some((path) => path.endsWith('SHA256SUMS')));
  await expectSaved(mosey, [site.url('a.test', '/pub/b.pdf')]);
});

test('a file is imported in a tab, and is in the popup afterwards', async ({ mosey, site }) => {
  const popup = await popupOver(mosey, 'about:blank');
  const opened = popup.context().waitForEvent('page', (page) => page.url().includes('&import'));
  await closesPage(popup.getByRole('button', { name: 'Import a file…' }).click());
  const tab = await opened;
  const chooser = tab.waitForEvent('filechooser');
  await tab.getByRole('button', { name: 'Choose the file…' }).click();
  await mosey.endWorker();
  const buffer = Buffer.from(site.links('a.test', 2).join('\n'));
  await (await chooser).setFiles({ name: 'links.txt', mimeType: 'text/plain', buffer });
  await primary(tab).filter({ hasText: '2 links' }).waitFor();
  await lastClick(mosey, primary(await reopened(mosey)).filter({ hasText: '2 links' }));
  await expectSaved(mosey, site.links('a.test', 2));
});

test('click mode begins, and a typed limit holds', async ({ mosey, site }) => {
  site.on('a.test', ({ path, page, file }) => (path === '/' ? page('<a href=a.pdf>Paper</a>') : file()));
  const popup = await popupOver(mosey, site.url('a.test', '/'));
  await popup.getByText(/^Limits/).click();
  await mosey.endWorker();
  await popup.getByRole('spinbutton', { name: 'Burst' }).fill('7');
  await closesPage(popup.getByRole('button', { name: 'Click mode' }).evaluate((element) => (element.click(), close())));
  const worker = await mosey.detach().then(() => mosey.worker());
  const isOn = async () => {
    const [{ id }] = await chrome.tabs.query({ url: 'http://a.test/*' });
    return (await chrome.scripting.executeScript({ target: { tabId: id }, func: () => mosey.inClickMode() }))[0].result;
  };
  await until(() => worker.evaluate(isOn));
  await expect.poll(async () => (await mosey.ask('settings', {})).burst).toBe(7);
});

test('a page that meets the worker of another build renews it, and all that was stored stays', async ({ site }) => {
  const extension = test.info().outputPath('extension');
  cpSync(BUILT, extension, { recursive: true });
  const mosey = await new Browser().launch({ extension });
  try {
    await mosey.download(site.links('a.test', 1));
    await expectSaved(mosey, site.links('a.test', 1));
    const build = await mosey.ask('build');
    for (const name of readdirSync(join(extension, 'assets'))) {
      const path = join(extension, 'assets', name);
      writeFileSync(path, readFileSync(path, 'utf8').replaceAll(build, 'next'));
    }
    await mosey.open('panel').catch(() => {});
    await mosey.detach();
    await expect
      .poll(() =>
        mosey
          .detach()
          .then(() => mosey.ask('build'))
          .catch(String),
      )
      .toBe('next');
    await expect((await mosey.real('panel')).getByText('Finished · 1 file')).toBeVisible();
    expect(withoutReceipts(mosey.files())).toHaveLength(1);
  } finally {
    await mosey.stop();
  }
});
