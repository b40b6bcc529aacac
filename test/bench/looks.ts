// What a copy costs its host and its user, by the way in which it is made. The real pages are Debian's documentation.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../support/browser';
import { serving } from '../support/real-site';
import { onStage, round, seconds } from './measure';
import { ROOT, takeAll } from './sites';

const PAGE = '/library/turtle.html';

export async function pageCost(floor) {
  if (!existsSync(ROOT)) return floor(false, 'needs python3.11-doc');
  const ways = {
    served: (mosey, url) => mosey.download(url),
    drawn: (mosey, url) => mosey.download(url, { tick: ['Run scripts'] }),
    async 'open tab'(mosey) {
      const [{ id: tabId }] = await (
        await mosey.open('options')
      ).evaluate((one) => chrome.tabs.query({ url: one }), 'http://docs.test/*');
      await mosey.ask('archiveTabs', { tabId, which: 'this' });
    },
  };
  for (const [way, take] of Object.entries(ways)) {
    await onStage(async (mosey, site) => {
      const serve = serving(ROOT);
      site.on('*', (request) =>
        serve({
          ...request,
          file: (headers, bytes) => request.file({ ...headers, 'cache-control': 'max-age=600' }, bytes),
        }),
      );
      const url = site.url('docs.test', PAGE);
      if (way === 'open tab') await mosey.visit(url);
      const before = site.asked('docs.test').length;
      const took = await seconds(async () => {
        await take(mosey, url);
        await until(() => mosey.files().some((path) => path.endsWith('.html')), 120);
      });
      const asked = site.asked('docs.test').map(({ path }) => path);
      console.log(`${way}: ${asked.length - before} requests in ${round(took)} s`);
      floor(asked.length === new Set(asked).size, `${way}: nothing is asked for twice`);
    });
  }
}

/** A page without scripts is not looked at, so the same pages are served with theirs and without. Each has a host and a sheet of its own. */
export async function looking(floor) {
  if (!existsSync(ROOT)) return floor(false, 'needs python3.11-doc');
  const paths = readdirSync(join(ROOT, 'library')).filter((_, nth) => nth % 5 === 0);
  const timeWith = (type) =>
    onStage(async (mosey, site) => {
      const serve = serving(ROOT);
      site.on('*', (request) => {
        if (!request.path.endsWith('.html')) return serve(request);
        const html = readFileSync(join(ROOT, request.path), 'utf8').replaceAll('<script', `<script type="${type}"`);
        return request.page(`${html}<style>/* ${request.path} */</style>`);
      });
      return (
        await takeAll(
          mosey,
          paths.map((path, nth) => site.url(`h${nth}.test`, `/library/${path}`)),
          {},
        )
      ).took;
    });
  const [without, looked] = [await timeWith('text/template'), await timeWith('module')];
  console.log(`${paths.length} pages in ${round(looked)} s; without a look, ${round(without)} s`);
  floor(looked <= 1.25 * without, 'a look adds at most a quarter');
}
