// Photographs the popup, panel and options in each state, light and dark: npm run screenshots -- [folder]
// Without a folder, it renews only the README's picture.
import { mkdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDemoSite } from '../test/demo/site.ts';
import { Browser } from '../test/support/browser.ts';
import { Site } from '../test/support/site.ts';

const [folder] = process.argv.slice(2);
const WIDTHS = { popup: 520, panel: 380, options: 760 };
const [mosey, demo, site] = await Promise.all([new Browser().launch(), startDemoSite(), Site.start()]);

async function shoot(page, width, colorScheme, path) {
  await page.bringToFront();
  await page.emulateMedia({ colorScheme });
  await page.setViewportSize({ width, height: 100 });
  await sleep(200);
  await page.setViewportSize({ width, height: await page.evaluate(() => document.documentElement.scrollHeight + 1) });
  return page.screenshot({ path });
}

async function record(name, page, width = WIDTHS[name.split('-')[0]]) {
  for (const scheme of folder ? ['light', 'dark'] : [])
    await shoot(page, width, scheme, `${folder}/${name}-${scheme}.png`);
}

async function sideBySide(path, ...pictures) {
  const page = await mosey.visit('about:blank');
  const images = pictures.map(
    (png) =>
      `<img src="data:image/png;base64,${png.toString('base64')}" style="border:1px solid #8886;border-radius:8px">`,
  );
  await page.setContent(
    `<body style="margin:0"><div style="display:inline-flex;align-items:start;gap:16px;width:max-content">${images.join('')}</div>`,
  );
  await page.setViewportSize({ width: 1600, height: 1200 });
  await page.locator('div').screenshot({ path, omitBackground: true });
}

if (folder) mkdirSync(folder, { recursive: true });
const [options, panel, popup] = [await mosey.open('options'), await mosey.open('panel'), await mosey.open('popup')];
await record('options', options);
await record('panel-empty', panel);
await record('popup-empty', popup);

await popup.getByRole('textbox', { name: 'Links' }).fill(`${demo.links[0]}\nsee me\nftp://example.org/a.zip`);
await popup.getByText('Limits').click();
await popup.getByRole('spinbutton', { name: 'Burst' }).fill('0');
await record('popup-problems', popup);
await popup.getByRole('spinbutton', { name: 'Burst' }).fill('10');
await popup.getByText('Limits').click();
await popup.getByRole('textbox', { name: 'Links' }).fill(demo.links.join('\n'));
await popup.getByRole('textbox', { name: 'Links' }).press('Control+Home');
const filled = await shoot(popup, WIDTHS.popup, 'light');
await mosey.start(popup);
const demoPage = await mosey.visit(demo.page);
const picker = await mosey.open('popup');
await demoPage.bringToFront();
await picker.getByRole('tab', { name: 'This page' }).dispatchEvent('click');
await picker.getByText(/ticked/).waitFor();
await record('popup-picker', picker);

await sleep(8000);
if (!folder) await sideBySide('docs/images/mosey.png', filled, await shoot(panel, 860, 'light'));
else {
  await record('panel-busy', panel);
  await record('panel-zoomed', panel, 180);
  await panel.getByRole('button', { name: 'Details secretive.localhost' }).click();
  await record('panel-wide', panel, 1200);
  await panel.getByRole('button', { name: 'Details secretive.localhost' }).click();
  await panel.getByText('Finished').waitFor({ timeout: 60_000 });
  await panel.getByRole('listbox').getByRole('option').first().click();
  await record('panel-finished', panel);

  site.on('down.test', ({ send }) => send(502));
  site.on('banned.test', ({ send }) => send(403));
  site.on('pages.test', ({ page }) => page('<!doctype html>Oops'));
  site.on('tomorrow.test', ({ send }) => send(429, { 'retry-after': '86400' }));
  await mosey.download(
    ['down', 'banned', 'pages', 'tomorrow'].flatMap((name) => site.links(`${name}.test`, 9)),
    { settings: { backoffMs: 100 } },
  );
  await sleep(8000);
  await record('panel-held', panel);
}
await mosey.stop();
process.exit(0);
