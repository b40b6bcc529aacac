// Very long lists, through the popup and the panel, and then through a crash.
import { until } from '../support/browser';
import { importList, memoryOf, onStage, round, seconds, spread } from './measure';

function queue(count) {
  return onStage(async (mosey, site) => {
    const idleMB = memoryOf(mosey);
    const { popup } = await importList(mosey, spread(site, count).join('\n'));
    const download = popup.getByRole('button', { name: /^Download \d/ });
    await download.click({ trial: true });
    const clickedAt = Date.now();
    await mosey.start(popup);
    const firstRequest = ((await until(() => site.log[0])).at - clickedAt) / 1000;
    await mosey.walkAway();

    const panel = await mosey.open('panel');
    const rows = panel.getByRole('listbox');
    const shows = (text) =>
      panel.waitForFunction(
        (wanted) => document.querySelector('[role=listbox]')?.textContent.includes(wanted) && performance.now(),
        text,
      );
    const opened = (await (await shows('h00.pdf')).jsonValue()) / 1000;
    const last = spread(site, count).at(-1).split('/').at(-1);
    const jumped = await seconds(() => rows.press('End').then(() => shows(last)));
    const searched = await seconds(() =>
      panel
        .getByRole('searchbox', { name: 'Search' })
        .first()
        .fill('h5.test')
        .then(() => shows('h50.pdf')),
    );
    await mosey.walkAway();
    const memory = Math.round(memoryOf(mosey) - idleMB);

    await mosey.crash();
    const asked = site.log.length;
    await mosey.launch();
    const upAt = Date.now();
    const restart = Math.max(0, (await until(() => site.log[asked])).at - upAt) / 1000;
    return {
      links: count,
      firstRequest,
      panel: round(opened),
      jumpToEnd: round(jumped),
      search: round(searched),
      restart,
      memory,
    };
  });
}

export async function bigQueue(floor) {
  const [, large, huge] = [await queue(100), await queue(100_000), await queue(1_000_000)].map(
    (row) => console.log(JSON.stringify(row)) ?? row,
  );
  console.log(
    'Times are in seconds, memory in MB over an idle browser. The restart counts from when the worker is up.',
  );
  floor(large.firstRequest <= 3 && large.panel <= 1.5, '100,000 links: first request in 3 s, panel in 1.5 s');
  floor(
    ['firstRequest', 'panel', 'memory'].every((key) => huge[key] <= 12 * large[key]),
    '1,000,000 links within 12 times 100,000',
  );
}
