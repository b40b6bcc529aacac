// Has the built extension write three stores, and keeps them as the fixtures of its format. Run once for each new format.
import { existsSync, writeFileSync } from 'node:fs';
import { Browser, until } from '../test/support/browser.ts';
import { bytesFor, Site } from '../test/support/site.ts';

/** Runs in the extension. JSON cannot hold bytes, so they are written as `{ $kind, values }`. */
async function dump() {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  async function plain(value) {
    if (value instanceof Blob) return { $kind: 'Blob', values: [await value.text()] };
    if (ArrayBuffer.isView(value)) return { $kind: value.constructor.name, values: [...value] };
    if (typeof value === 'number' && !Number.isFinite(value)) return { $kind: 'Number', values: String(value) };
    if (Array.isArray(value)) return Promise.all(value.map(plain));
    if (!value || typeof value !== 'object') return value;
    return Object.fromEntries(
      await Promise.all(Object.entries(value).map(async ([key, one]) => [key, await plain(one)])),
    );
  }
  const db = await done(indexedDB.open('mosey'));
  const stores = {};
  for (const name of db.objectStoreNames) {
    const store = db.transaction(name).objectStore(name);
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    stores[name] = { keyPath: store.keyPath, autoIncrement: store.autoIncrement, keys, values: await plain(values) };
  }
  const parts = {};
  for await (const [id, folder] of await (await navigator.storage.getDirectory()).getDirectoryHandle('staging')) {
    const bytes = await (await (await folder.getFileHandle('0')).getFile()).arrayBuffer();
    parts[id] = await plain(new Uint8Array(bytes));
  }
  return { version: db.version, stores, parts };
}

const batchesOf = async (mosey) => (await mosey.ask('status', { hosts: 10, batches: 10 })).batches;

/** An ended batch, and a paused one under a penalty. */
async function atRest(mosey, site) {
  const settings = { minGapMs: 100, retries: 7, rules: [{ pattern: 'slow.test', minGapMs: 9000 }] };
  await mosey.download([...site.links('a.test', 2), ...site.links('gone.test', 1)], { settings, folder: 'ended' });
  await mosey.download([...site.links('b.test', 1), ...site.links('strict.test', 3)], { folder: 'waiting' });
  await until(() => mosey.files().length === 5 && site.asked('strict.test').length);
  await mosey.ask('command', { on: 'batch', id: 2, action: 'pause' });
}

/** A half-read tree, a half-fetched file, and a ZIP that waits for a link under a penalty. */
async function busy(mosey, site) {
  const index = (names) => `<title>Index of /pub</title>${names.map((name) => `<a href="${name}">a</a>`).join('')}`;
  site.on('tree.test', ({ path, page, file }) => {
    if (path === '/pub/') page(index(['a.pdf', 'sub/', 'sub/b.pdf']));
    else if (path === '/pub/a.pdf') file({}, bytesFor(path, 200));
  });
  site.on(
    'cut.test',
    ({ attempt, ranged }) => attempt === 1 && ranged(bytesFor('/cut.iso', 200), { stopAt: 60, cut: true }),
  );
  site.on('zip.test', ({ path, file }) => file({}, bytesFor(path, 200)));
  const settings = { minGapMs: 100, atOncePerHost: 1 };
  await mosey.download(site.url('tree.test', '/pub/'), { settings, folder: 'tree', take: 'What they list' });
  await mosey.download(site.url('cut.test', '/cut.iso'), { folder: 'cut' });
  await mosey.download([...site.links('zip.test', 2), ...site.links('strict.test', 1)], {
    folder: 'zip',
    saveAs: 'ZIP',
  });
  await until(async () => site.asked('cut.test').length === 2 && (await batchesOf(mosey))[0].progress.done === 2);
}

/** A check under way, a crawl with one page to go, and a page that waits for one of its pictures. */
async function pages(mosey, site) {
  const text = (title, html) =>
    `<!doctype html><title>${title}</title><p>${`${title} in words. `.repeat(60)}</p>${html}`;
  site.on('kept.test', ({ path, attempt, page, file }) => {
    if (path === '/pub/') page('<title>Index of /pub</title><a href="a.pdf">a</a><a href="b.pdf">b</a>');
    else if (path === '/pub/a.pdf' || attempt === 1) file({ etag: '"v1"' }, bytesFor(path, 200));
  });
  site.on('crawl.test', ({ path, page, send }) => {
    if (path.endsWith('.xml')) send(404);
    else if (path === '/docs/') page(text('Start', '<a href="one.html">One</a><a href="two.html">Two</a>'));
    else if (path === '/docs/one.html') page(text('One', '<a href="./">Start</a><a href="two.html">Two</a>'));
  });
  site.on('page.test', ({ path, page, send }) => {
    if (path === '/story') page(text('Story', '<img src="here.svg"><img src="late.svg">'));
    else if (path === '/here.svg') send(200, { 'content-type': 'image/svg+xml' }, '<svg id="here"/>');
  });
  const asked = (host, path, times = 1) =>
    until(() => site.asked(host).filter((one) => one.path === path).length >= times);
  const settings = { minGapMs: 100, atOncePerHost: 1 };
  await mosey.download(site.url('kept.test', '/pub/'), { settings, folder: 'kept', take: 'What they list' });
  await until(async () => (await batchesOf(mosey))[0].state === 'ended');
  await mosey.ask('checkAgain', { batch: 1 });
  await asked('kept.test', '/pub/b.pdf', 2);
  await mosey.download(site.url('crawl.test', '/docs/'), { folder: 'crawl', take: 'Whole site' });
  await asked('crawl.test', '/docs/two.html');
  await mosey.download(site.url('page.test', '/story'), { folder: 'page', take: 'These links' });
  await asked('page.test', '/late.svg');
  await new Promise((resolve) => setTimeout(resolve, 2000));
}

for (const [suffix, fill] of Object.entries({ '': atRest, '-busy': busy, '-pages': pages })) {
  const [site, mosey] = await Promise.all([Site.start(), new Browser().launch()]);
  site.on('gone.test', ({ send }) => send(404));
  site.on('strict.test', ({ send }) => send(429, { 'retry-after': '3600' }));
  try {
    await fill(mosey, site);
    const page = await mosey.open('options');
    const store = await page.evaluate(`globalThis.__name = (one) => one; (${dump})()`);
    const path = `test/fixtures/store-${store.version}${suffix}.json`;
    if (!existsSync(path)) writeFileSync(path, JSON.stringify({ writtenAt: Date.now(), ...store }));
  } finally {
    await mosey.stop();
    site.stop();
  }
}
