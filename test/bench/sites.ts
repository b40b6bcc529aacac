// Copies of pages and sites, beside wget. The real site is Debian's python3.11-doc.
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { filesIn, until } from '../support/browser';
import { serving } from '../support/real-site';
import { onStage, round, seconds, withGrowth } from './measure';
import { UNLIMITED } from './throughput';

export const ROOT = '/usr/share/doc/python3.11/html';
const PAGES = [
  'index.html',
  'library/turtle.html',
  'howto/logging.html',
  'tutorial/classes.html',
  'using/windows.html',
];

async function withWget(site, flags, paths, use) {
  const folder = mkdtempSync(join(tmpdir(), 'mosey-wget-'));
  const urls = paths.map((path) => site.url('127.0.0.1', `/${path}`));
  // It ends with an error for any dead link.
  const took = await seconds(
    () =>
      new Promise((done) => execFile('wget', ['-q', '--no-proxy', '-nH', ...flags, ...urls], { cwd: folder }, done)),
  );
  try {
    return await use({ folder, took, requests: site.log.splice(0).length });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** From the click until the batch has ended. */
export async function takeAll(mosey, links, options) {
  const page = await mosey.open('options');
  const batch = () =>
    page.evaluate(
      async () => (await chrome.runtime.sendMessage({ name: 'status', request: { hosts: 0, batches: 1 } })).batches[0],
    );
  let startedAt;
  const prepare = async (popup) => {
    await options.prepare?.(popup);
    startedAt = performance.now();
  };
  const { grewMB } = await withGrowth(mosey, async () => {
    await mosey.download(links, { settings: UNLIMITED, ...options, prepare });
    await until(async () => (await new Promise((wake) => setTimeout(wake, 200)).then(batch)).state === 'ended', 1800);
  });
  return { took: (performance.now() - startedAt) / 1000, grewMB, ...(await batch()) };
}

/** The share of pixels that are drawn in either picture and alike in both. */
async function likeness(page, one, other) {
  const shots = [];
  for (const url of [one, other]) shots.push([...(await page.goto(url).then(() => page.screenshot()))]);
  return page.evaluate(async (both) => {
    const [a, b] = await Promise.all(
      both.map(async (bytes) => {
        const bitmap = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
        const canvas = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
        canvas.drawImage(bitmap, 0, 0);
        return new Int32Array(canvas.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer);
      }),
    );
    return (
      a.filter((pixel, at) => pixel !== -1 && pixel === b[at]).length /
      a.filter((pixel, at) => pixel !== -1 || b[at] !== -1).length
    );
  }, shots);
}

export async function pageCopies(floor) {
  if (!existsSync(ROOT)) return floor(false, 'needs python3.11-doc');
  await onStage(async (mosey, site) => {
    site.on('*', serving(ROOT));
    await takeAll(
      mosey,
      PAGES.map((path) => site.url('docs.test', `/${path}`)),
      {
        prepare: (popup) =>
          popup
            .getByText('More choices')
            .click()
            .then(() => popup.getByRole('textbox', { name: /template/i }).fill('{path}/{name}.{ext}')),
      },
    );
    const requests = site.log.splice(0).length;
    await withWget(site, ['-p', '-k', '-E'], PAGES, async (wget) => {
      const page = await mosey.visit('about:blank');
      await (await page.context().newCDPSession(page)).send('Emulation.setScriptExecutionDisabled', { value: true });
      const worst = async (folder) => {
        const shares = [];
        for (const path of PAGES)
          shares.push(await likeness(page, site.url('docs.test', `/${path}`), pathToFileURL(join(folder, path)).href));
        return Math.min(...shares);
      };
      const [own, theirs] = [await worst(join(mosey.downloads, 'got')), await worst(wget.folder)];
      console.log(
        `${PAGES.length} pages, worst likeness: Mosey ${round(own, 3)} in ${requests} requests, wget ${round(theirs, 3)} in ${wget.requests}`,
      );
      floor(own >= 0.97, 'every copy 97% like its page');
    });
  });
}

const roomOf = (folder) => filesIn(folder).reduce((sum, path) => sum + statSync(join(folder, path)).size, 0);

export async function siteCopy(floor) {
  if (!existsSync(ROOT)) return floor(false, 'needs python3.11-doc');
  for (const saveAs of ['Files', 'ZIP']) {
    await onStage(async (mosey, site) => {
      site.on('*', serving(ROOT));
      const { took, grewMB, tally } = await takeAll(mosey, site.url('docs.test', '/index.html'), {
        take: 'Whole site',
        saveAs,
      });
      const requests = site.log.splice(0).length;
      await withWget(site, ['-r', '-l', 'inf', '-p', '-k'], ['index.html'], (wget) => {
        const pages = readdirSync(wget.folder, { recursive: true }).filter((path) => path.endsWith('.html')).length;
        const room = roomOf(mosey.downloads) / roomOf(wget.folder);
        console.log(
          `${saveAs}: ${tally.savedPage} pages in ${round(took)} s, ${requests} requests, ${grewMB} MB, ${round(room, 2)} times wget's room; wget: ${pages} in ${round(wget.took)} s, ${wget.requests} requests`,
        );
        floor(took <= 1.5 * wget.took, `${saveAs} in 1.5 times wget's time`);
        floor(room <= 1.2, `${saveAs} in 1.2 times wget's room`);
      });
    });
  }
}

/** A made-up site in which page N links to ten others. */
export function crawl(count, options) {
  return onStage(async (mosey, site) => {
    site.on('*', ({ path, page, file }) => {
      const nth = Number(/\d+/.exec(path));
      const next = Array.from({ length: 10 }, (_, step) => `<a href="/${(10 * nth + step + 1) % count}.html">Page</a>`);
      return path.endsWith('.html')
        ? page(`<title>${nth}</title><img src=/logo.png>${`<p>Words of ${nth}. `.repeat(200)}${next.join('')}`)
        : file();
    });
    const prepare = (popup) =>
      popup
        .getByRole('spinbutton', { name: 'Page limit' })
        .fill('100000')
        .then(() => options.prepare?.(popup));
    const { took, grewMB } = await takeAll(mosey, site.url('a.test', '/0.html'), { ...options, prepare });
    console.log(`${count} pages: ${round(took)} s, ${site.log.length} requests, ${grewMB} MB`);
    return { took, grewMB };
  });
}

export async function largeSite(floor) {
  const [tenth, whole] = [await crawl(500, { take: 'Whole site' }), await crawl(5000, { take: 'Whole site' })];
  floor(whole.took <= 12 * tenth.took, '5,000 pages in 12 times a tenth of them');
  floor(whole.grewMB <= 2 * tenth.grewMB, 'and in twice the memory');
}
