// The picker on pages with few links and with many.
import { until } from '../support/browser';
import { onStage, round, seconds } from './measure';

export async function picking(floor) {
  const rows = [];
  for (const count of [100, 10_000]) {
    await onStage(async (mosey, site) => {
      const links = site.links('files.test', count).map((link, nth) => `<p><a href="${link}">Paper ${nth}</a>`);
      site.on('page.test', ({ page }) => page(`<!doctype html>${links.join('')}`));
      const page = await mosey.visit(site.url('page.test', '/'));
      const popup = await mosey.open('popup');
      await page.bringToFront();
      const shows = (pattern) => until(async () => pattern.test(await popup.getByRole('status').last().textContent()));

      const found = await seconds(async () => {
        await popup.getByRole('tab', { name: 'This page' }).dispatchEvent('click');
        await popup.getByRole('button', { name: `Download ${count.toLocaleString('en')} links` }).waitFor();
      });
      await popup.bringToFront();
      const filtered = await seconds(async () => {
        await popup.getByRole('searchbox').fill('/Paper 7\\d$/');
        await shows(/^10 of 10 /);
      });
      rows.push({ links: count, 'found and ticked (s)': round(found), 'filtered (s)': round(filtered) });
      floor(found < 3 && filtered < 1, `${count} links found in 3 s and filtered in 1 s`);
    });
  }
  console.table(rows);
}
