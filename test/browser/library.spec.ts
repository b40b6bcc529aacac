import { expect, FAST, test } from './fixtures';

const article = (hour) =>
  `<title>Café hours</title><main><h1>Hours</h1><p>The reading room opens at ${hour} &lt;img src=x&gt; on weekdays.</p><a href="/next">Next</a></main>`;

test('a saved page is found, compared, known to the popup and forgotten, by keyboard', async ({ mosey, site }) => {
  let hour = 'nine';
  site.on('a.test', ({ page }) => page(article(hour)));
  const url = site.url('a.test', '/hours');
  await mosey.download(url, { settings: FAST });
  const panel = await mosey.open('panel');
  await expect(panel.getByRole('article')).toContainText('Finished');
  hour = 'ten';
  await panel.getByRole('button', { name: /^Check again/ }).click();
  const opened = panel.context().waitForEvent('page');
  await panel.getByRole('link', { name: 'See what changed' }).click();
  const changes = await opened;
  await expect(changes.locator('del, ins')).toHaveText(['nine', 'ten']);

  await mosey.walkAway();
  await mosey.endWorker();
  await (await mosey.visit(url)).bringToFront();
  await expect((await mosey.realPopup()).getByRole('link', { name: /^You saved this on/ })).toBeVisible();

  const library = await mosey.open('library');
  await expect(library.getByRole('searchbox')).toBeFocused();
  await library.keyboard.type('cafe "reading room"');
  await expect(library.locator('mark')).toHaveText(['reading room']);
  await library.getByRole('list', { name: 'Library' }).getByRole('button').press('Enter');
  const item = library.getByRole('region', { name: 'Details' });
  await expect(item).toContainText('opens at ten <img src=x> on weekdays');
  await library.evaluate(() => ((chrome.downloads.showDefaultFolder = () => {}), chrome.downloads.erase({})));
  await item.getByRole('button', { name: 'Show in folder' }).press('Enter');
  await expect(item.getByRole('status')).toContainText('Look for it at got/Café hours');
  const files = mosey.files();
  await item.getByRole('button', { name: 'Forget…' }).press('Enter');
  await item.getByRole('button', { name: 'Forget this item' }).press('Enter');
  await expect(library.getByText('Nothing is here yet')).toBeVisible();
  expect(mosey.files()).toEqual(files);
});

test('the picker marks what is saved, and unticks it', async ({ mosey, site }) => {
  await mosey.download(site.links('a.test', 1), { settings: FAST });
  await expect((await mosey.open('panel')).getByRole('article')).toContainText('Finished');
  const links = site.links('a.test', 3).map((url) => `<a href="${url}">File</a>`);
  site.on('page.test', ({ page }) => page(links.join('')));
  await (await mosey.visit(site.url('page.test', '/'))).bringToFront();
  const popup = await mosey.realPopup();
  await popup.getByRole('tab', { name: 'This page' }).click();
  await popup.getByRole('button', { name: 'Untick 1 saved' }).click();
  await expect(popup.getByText('2 of 3 ticked')).toBeVisible();
});
