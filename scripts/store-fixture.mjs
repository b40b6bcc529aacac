// Has the built extension write a store, and keeps it as the fixture of its format. Run once for each new format.
import { mkdirSync, writeFileSync } from 'node:fs';
import { Browser, until } from '../test/support/browser.ts';
import { Site } from '../test/support/site.ts';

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
    stores[name] = { keyPath: store.keyPath, keys, values: await plain(values) };
  }
  return { version: db.version, stores };
}

const [site, mosey] = await Promise.all([Site.start(), new Browser().launch()]);
const status = () => mosey.ask('status', { hosts: 10, batches: 10 });
site.on('gone.test', ({ send }) => send(404));
site.on('strict.test', ({ send }) => send(429, { 'retry-after': '3600' }));
try {
  const settings = { minGapMs: 100, retries: 7, rules: [{ pattern: 'slow.test', minGapMs: 9000 }] };
  await mosey.download([...site.links('a.test', 2), ...site.links('gone.test', 1)], { settings, folder: 'ended' });
  await mosey.download([...site.links('b.test', 1), ...site.links('strict.test', 3)], { folder: 'waiting' });
  await until(async () => (await status()).batches.some(({ endedAt }) => endedAt) && site.asked('strict.test').length);
  await mosey.ask('command', { on: 'batch', id: 2, action: 'pause' });
  const page = await mosey.open('options');
  const store = await page.evaluate(`globalThis.__name = (one) => one; (${dump})()`);
  mkdirSync('test/fixtures', { recursive: true });
  writeFileSync(`test/fixtures/store-${store.version}.json`, JSON.stringify({ writtenAt: Date.now(), ...store }), {
    flag: 'wx',
  });
} finally {
  await mosey.stop();
  site.stop();
}
