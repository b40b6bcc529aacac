import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { closesPage, until } from '../support/browser';
import { click, Firefox, textOf } from '../support/firefox';
import { bytesFor, bytesOf, MB } from '../support/site';
import { AS_SERVED, lookAtStart, serveSmallSite } from '../support/small-site';
import { startTlsSite } from '../support/tls';
import { test as base, expect, expectSaved, FAST, needs, withoutReceipts } from './fixtures';

const start = (popup) => closesPage(click(popup, 'form[aria-busy=false] button.primary:enabled'));

const test = base.extend({
  mosey: async ({ launchWith }, use) => {
    const [program, firefox] = [needs('firefox-esr'), new Firefox()];
    try {
      await use(await firefox.launch(program, launchWith));
    } finally {
      await firefox.stop();
    }
  },
});

const gapsOf = (asked) => asked.slice(1).map(({ at }, nth) => at - asked[nth].at);
const tabAt = (mosey, url) =>
  until(() =>
    mosey.options.evaluate(async (one) => (await browser.tabs.query({})).find((tab) => tab.url === one)?.id, url),
  );

test('Firefox: a batch is paced, a Retry-After is kept, and the monitor shows it', async ({ mosey, site }) => {
  site.on('b.localhost', ({ nth, send, file }) => (nth === 1 ? send(429, { 'retry-after': '2' }) : file()));
  const links = [...site.links('a.localhost', 5), ...site.links('b.localhost', 1)];
  await mosey.download(links, { settings: { ...FAST, minGapMs: 500 } });
  await expectSaved(mosey, links);
  const asked = site.asked('a.localhost');
  expect(asked.at(-1).at - asked[0].at).toBeGreaterThan(1500);
  expect(gapsOf(site.asked('b.localhost'))[0]).toBeGreaterThanOrEqual(2000);
  const panel = await mosey.open('panel');
  await expect.poll(() => textOf(panel)).toContain('6 files');
  await expect.poll(() => mosey.files()).toContain('got/SHA256SUMS');
});

test('Firefox: redirects and a page are followed to the file, under its own name', async ({ mosey, site }) => {
  const names = [
    'été.pdf',
    'two  spaces.pdf',
    '100%.pdf',
    'no\u00a0break.pdf',
    'a.desktop',
    'a.lnk',
    'wide\u3000gap.pdf',
  ];
  site.on('a.localhost', ({ path, send, page }) => {
    if (path === '/moved') return send(302, { location: site.url('b.localhost', '/f.pdf') });
    if (path === '/raw')
      return send(301, { location: Buffer.from(site.url('b.localhost', '/ü.pdf')).toString('latin1') });
    return page(`<meta name="citation_pdf_url" content="${site.url('b.localhost', '/paper.pdf')}">`);
  });
  const odd = names.map((name) => site.url('c.localhost', `/${encodeURIComponent(name)}`));
  await mosey.download([...['/moved', '/raw', '/article'].map((path) => site.url('a.localhost', path)), ...odd], {
    settings: FAST,
  });
  await expectSaved(mosey, [
    ...['/f.pdf', '/%C3%BC.pdf', '/paper.pdf'].map((path) => site.url('b.localhost', path)),
    ...odd,
  ]);
  expect(mosey.files()).toEqual(expect.arrayContaining(['got/f.pdf', 'got/ü.pdf', 'got/paper.pdf', 'got/été.pdf']));
});

test('Firefox: a file that is cut short is resumed', async ({ mosey, site }) => {
  const body = bytesFor('large', 40 * MB);
  site.on('a.localhost', ({ attempt, ranged }) => ranged(body, attempt === 1 ? { stopAt: 30 * MB, cut: true } : {}));
  await mosey.download(site.url('a.localhost', '/large.bin'), { settings: FAST });
  await expectSaved(mosey, [body]);
  expect(site.asked('a.localhost')[1].sent).toBeLessThan(20 * MB);
});

test('Firefox: an empty file and one of no stated length are saved', async ({ mosey, site }) => {
  const body = bytesFor('chunked', 3 * MB);
  site.on('a.localhost', ({ path, response, file }) =>
    path === '/empty.txt'
      ? file({ 'content-type': 'text/plain' }, Buffer.alloc(0))
      : response.write(body, () => response.end()),
  );
  await mosey.download(
    ['/empty.txt', '/chunked.bin'].map((path) => site.url('a.localhost', path)),
    { settings: FAST },
  );
  await expectSaved(mosey, [Buffer.alloc(0), body]);
});

test('Firefox: a batch is saved as a ZIP', async ({ mosey, site }) => {
  const links = site.links('a.localhost', 20);
  await mosey.download(links, { settings: FAST, saveAs: 'zip' });
  await until(async () => (await mosey.ask('status', {})).batches[0]?.state === 'ended');
  const [zip] = withoutReceipts(mosey.files());
  expect(execFileSync(needs('unzip'), ['-p', join(mosey.downloads, zip), '*a7.pdf'])).toEqual(bytesOf(links[7]));
});

test("Firefox: the picker's links go with their own site's cookies and Referer alone", async ({ mosey, site }) => {
  const [own, other] = [site.url('a.localhost', '/view?id=1'), site.url('b.localhost', '/b.pdf')];
  const html = `<a href="${own}">Week 1.pdf</a> <a href="${other}">b</a> <a href="/logout">Log out</a>`;
  const handler = ({ path, page, file }) => (path === '/course' ? page(html, { 'set-cookie': 'who=me' }) : file());
  site.on('*', handler);
  await mosey.visit(site.url('b.localhost', '/course'));
  const course = site.url('a.localhost', '/course');
  await mosey.visit(course);
  const popup = await mosey.open('popup', `?tab=${await tabAt(mosey, course)}`);
  await start(popup);
  await expectSaved(mosey, [own, other]);
  expect(site.asked('a.localhost')).toHaveLength(2);
  const [toOwn, toOther] = ['a.localhost', 'b.localhost'].map((host) => site.asked(host).at(-1).headers);
  expect([toOwn.cookie, toOwn.referer]).toEqual(['who=me', course]);
  expect([toOther.cookie, toOther.referer]).toEqual([undefined, site.url('a.localhost', '/')]);
});

for (const header of [{ 'referrer-policy': 'no-referrer' }, { 'cache-control': 'no-store' }]) {
  test(`Firefox: another site is told nothing of a page with ${Object.values(header).join()}`, async ({
    mosey,
    site,
  }) => {
    const [url, link] = [site.url('a.localhost', '/'), site.url('b.localhost', '/b.pdf')];
    site.on('a.localhost', ({ page }) => page(`<a href="${link}">b</a>`, header));
    await mosey.visit(url);
    await start(await mosey.open('popup', `?tab=${await tabAt(mosey, url)}`));
    await expectSaved(mosey, [link]);
    expect([site.asked('a.localhost').length, site.asked('b.localhost')[0].headers.referer]).toEqual([1, undefined]);
  });
}

test.describe(() => {
  test.use({ launchWith: { acceptInsecureCerts: true } });

  test('Firefox: a challenge is passed with the partitioned cookie of a visit', async ({ mosey }) => {
    // Firefox lists a secure cookie only for https.
    const site = await startTlsSite(needs('openssl'), ['a.localhost']);
    site.on('a.localhost', ({ path, headers, send, page, file }) => {
      if (path === '/') return page('Welcome', { 'set-cookie': 'pass=1; Secure; SameSite=None; Partitioned' });
      return headers.cookie === 'pass=1' ? file() : send(403, { 'cf-mitigated': 'challenge' });
    });
    const links = site.links('a.localhost', 2);
    await mosey.download(links, { settings: FAST });
    await mosey.visit(site.url('a.localhost', '/'));
    await click(await mosey.open('panel'), '[aria-label="Resume a.localhost"]');
    await expectSaved(mosey, links).finally(() => site.stop());
  });
});

test("Firefox: a container's links go with its own cookies, and no others", async ({ mosey, site }) => {
  site.on('a.localhost', ({ path, page, file }) =>
    path === '/a.pdf' ? file() : page('<a href="/a.pdf">a</a>', { 'set-cookie': `${path.slice(1)}=1` }),
  );
  await mosey.visit(site.url('a.localhost', '/plain'));
  const url = site.url('a.localhost', '/work');
  await mosey.options.evaluate((one) => browser.tabs.create({ url: one, cookieStoreId: 'firefox-container-1' }), url);
  const popup = await mosey.open('popup', `?tab=${await tabAt(mosey, url)}`);
  await start(popup);
  await expectSaved(mosey, [site.url('a.localhost', '/a.pdf')]);
  expect(site.asked('a.localhost').at(-1).headers.cookie).toBe('work=1');
});

test('Firefox: links wait while access to sites is withheld, and go once it is given', async ({ mosey, site }) => {
  await mosey.options.evaluate(() => browser.permissions.remove({ origins: ['http://*/*', 'https://*/*'] }));
  const links = site.links('a.localhost', 2);
  await mosey.download(links, { settings: FAST });
  const panel = await mosey.open('panel');
  await expect.poll(() => textOf(panel)).toMatch(/Links wait until you allow it[^]*0 of 2/);
  expect(site.log).toEqual([]);
  await click(panel, '::-p-text(Allow access to sites)');
  await expectSaved(mosey, links);
});

test('Firefox: a bad certificate fails with its reason', async ({ mosey }) => {
  const site = await startTlsSite(needs('openssl'), ['a.localhost']);
  await mosey.download(site.url('a.localhost', '/a.pdf'), { settings: FAST });
  const failures = async () => (await mosey.ask('rows', { batch: 1, from: 0, count: 1 })).rows.map((row) => row.status);
  await expect
    .poll(failures)
    .toEqual(['certificate'])
    .finally(() => site.stop());
});

test('Firefox: a tab is archived as it is drawn, with its parts', async ({ mosey, site }) => {
  const script =
    "const sheet = new CSSStyleSheet(); sheet.replaceSync('b { top: 7px }'); document.adoptedStyleSheets = [sheet]; document.body.append('Dra' + 'wn')";
  site.on('a.localhost', ({ path, page, file }) =>
    path === '/' ? page(`<title>Tab</title><img src=a.png><script>${script}</script>`) : file(),
  );
  await mosey.visit(site.url('a.localhost', '/'));
  await mosey.ask('archiveTabs', { tabId: await tabAt(mosey, site.url('a.localhost', '/')), which: 'this' });
  await until(async () => (await mosey.ask('status', { batches: 1 })).batches[0]?.state === 'ended');
  expect(String(mosey.read('Mosey/a.localhost/Tab.html'))).toMatch(/<img src="data:.{4000,}Drawn.*top: 7px/s);
});

test('Firefox: a copy is looked at and mended', async ({ mosey, site }) => {
  const text = `<p>${'Words to read. '.repeat(30)}</p>`;
  const cover = '<div style="position:fixed;inset:0;background:#fff"></div>';
  site.on('a.localhost', ({ page }) =>
    page(`<title>Faded</title><style>p{opacity:0}</style>${text}${cover}<script></script>`),
  );
  await mosey.download(site.url('a.localhost', '/faded'));
  await until(() => mosey.files().includes('got/Faded.html'));
  await expect
    .poll(() => String(mosey.read('got/Faded.html')))
    .toMatch(/@layer mosey\{.*opacity:1!important.*display:none!important/);
});

test('Firefox: a page is drawn, and reaches no local address', async ({ mosey, site }) => {
  const script = `fetch('${site.url('127.0.0.1', '/router')}', { mode: 'no-cors' }); document.title = 'Drawn'; document.body.append('Words')`;
  site.on('drawn.test', ({ page }) => page(`<title>Shell</title><body><script>${script}</script>`));
  await mosey.download(site.url('drawn.test', '/app'), { settings: FAST });
  await until(async () => (await mosey.ask('status', { batches: 1 })).batches[0]?.state === 'ended');
  await mosey.ask('takeAgain', { batch: 1, statuses: ['shell'], choices: { runScripts: true } });
  await until(() => mosey.files().some((path) => path.startsWith('got/Drawn')));
  expect(site.asked('127.0.0.1')).toEqual([]);
});

test("Firefox: a site's copy shows all its parts, and reaches no host", async ({ mosey, site }) => {
  serveSmallSite(site, 'a.localhost');
  await mosey.download(site.url('a.localhost', '/docs/'), { settings: FAST, take: 'site' });
  await until(async () => (await mosey.ask('status', { batches: 1 })).batches[0]?.state === 'ended');
  const asked = site.log.length;
  const page = await mosey.visit(`file://${mosey.downloads}/got/a.localhost/docs/index.html`);
  expect(await page.evaluate(lookAtStart)).toEqual(AS_SERVED);
  expect([page.frames().some((frame) => frame.url().endsWith('/menu.html')), site.log.length]).toEqual([true, asked]);
});

test('Firefox: the library finds a saved page by its words', async ({ mosey, site }) => {
  site.on('a.localhost', ({ page }) => page('<title>Hours</title><p>The café opens at nine.</p>'));
  await mosey.download([site.url('a.localhost', '/hours')], { settings: FAST });
  const library = await mosey.open('library', `#${encodeURIComponent('{"search":"cafe"}')}`);
  await expect.poll(() => textOf(library)).toContain('The café opens at nine.');
});
