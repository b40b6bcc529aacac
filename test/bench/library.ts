// A library of 20,000 pages and a million files. They are put where a commit leaves what it has saved.
import { findProgram } from '../../cli/chromium';
import { askFrom } from '../../cli/extension';
import { until } from '../support/browser';
import { Firefox } from '../support/firefox';
import { onStage, round, seconds } from './measure';

const [PAGES, FILES, LOT] = [20_000, Number(process.env.FILES ?? 1_000_000), 20_000];
const SEARCHES = ['w1', 'w1z', 'w9ix', '"w1 w2"', 'w3 w1kp', 'report', 'site7 pdf', 'nowhere'];

/** In the browser. A page has 800 words out of 50,000, the common ones far more often. */
async function note({ from, count, total, pageEvery }) {
  const settled = (request, event = 'success') => new Promise((done) => request.addEventListener(event, done));
  const opening = indexedDB.open('mosey');
  await settled(opening);
  const transaction = opening.result.transaction(['unlisted', 'texts'], 'readwrite');
  let [seed, notes] = [from + 1, []];
  const word = () =>
    `w${Math.floor(50_000 ** ((seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647)).toString(36)}`;
  const words = (length) => Array.from({ length }, word).join(' ');
  for (let nth = from; nth < from + count; nth++) {
    const [isPage, site] = [nth % pageEvery === 0, `site${Math.floor(nth / 5000)}.org`];
    const name = isPage ? `page-${nth}.html` : `report-${nth}.pdf`;
    const [link, textKey] = [`https://${site}/pub/${name}`, isPage ? String(nth) : undefined];
    if (isPage) transaction.objectStore('texts').put(Array.from({ length: 10 }, () => words(80)).join('\n'), textKey);
    notes.push({
      item: (nth * 2_654_435_761) % 2 ** 32,
      link,
      url: link,
      title: isPage ? words(6) : '',
      authors: '',
      site,
      kind: isPage ? 'page' : 'document',
      folder: site,
      destination: 'downloads',
      path: `${site}/${name}`,
      archive: '',
      size: 9000,
      sha256: String(nth).padStart(64, 'a'),
      fetchedAt: 1.7e12 + (nth / total) * 1e10,
      textKey,
    });
    if (notes.length === 100) transaction.objectStore('unlisted').add(notes.splice(0));
  }
  await settled(transaction, 'complete');
  opening.result.close();
}

async function measure(name, browser, page, floor) {
  const total = PAGES + FILES;
  // tsx wraps named functions in this.
  await page.evaluate('globalThis.__name = (one) => one');
  const indexing = await seconds(async () => {
    for (let from = 0; from < total; from += LOT) {
      await page.evaluate(note, { from, count: LOT, total, pageEvery: Math.round(total / PAGES) });
      await askFrom(page, 'library', { count: 1, waits: true });
    }
  });
  const { items, bytes } = await askFrom(page, 'shelves');
  console.log(`${name}: ${items} items in ${round(bytes / 1e6, 0)} MB, taken in within ${round(indexing, 0)} s`);
  const times = [];
  for (const search of SEARCHES) times.push(await seconds(() => askFrom(page, 'library', { search, count: 50 })));
  console.log(`  searches: ${SEARCHES.map((search, nth) => `${search} ${round(times[nth])} s`).join(', ')}`);
  floor(Math.max(...times) <= 0.2, `${name} answers a search within 0.2 s`);

  await browser.endWorker?.();
  const library = await browser.open('library');
  const usable = await until(() => library.evaluate(() => document.querySelector('.hits li') && performance.now()));
  console.log(`  usable after ${round(usable / 1000)} s`);
  floor(usable <= 500, `${name}'s library is usable within 0.5 s`);
}

export const library = (floor) =>
  onStage(async (mosey) => measure('Chromium', mosey, await mosey.open('options'), floor));

export async function firefoxLibrary(floor) {
  const browser = new Firefox();
  try {
    await browser.launch(findProgram('firefox-esr'), { networkEnabled: false });
    await measure('Firefox', browser, browser.options, floor);
  } finally {
    await browser.stop();
  }
}
