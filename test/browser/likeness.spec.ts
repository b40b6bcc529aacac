// A copy shows what a visitor saw, and costs its host little.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { expect, FAST, menu, test, withoutReceipts } from './fixtures';

const PROSE = `<p id="text">${'The heron stood in the shallows and did not move. '.repeat(12)}</p>`;
const article = (title, more = '', css = '', main = PROSE) =>
  `<!doctype html><title>${title}</title><style>${css}</style><body><main><h1>${title}</h1>${main}</main>${more}<script src="/a.js"></script>`;
const svg = (width) => Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="200"/>`);
const FIXED = 'position:fixed;background:#fff;';
const CACHED = { 'cache-control': 'max-age=600' };

function serve(site, pages, host = 'p.test') {
  site.on(host, ({ path, page, file }) => {
    const [, width] = /(\d+)\.svg$/.exec(path) ?? [];
    if (width) return file({ ...CACHED, 'content-type': 'image/svg+xml' }, svg(width));
    const given = pages[path.slice(1)] ?? '';
    const type = { css: 'text/css', js: 'text/javascript', ttf: 'font/ttf' }[path.split('.').at(-1)];
    return type ? file({ ...CACHED, 'content-type': type }, Buffer.from(given)) : page(given);
  });
  return (name) => site.url(host, `/${name}`);
}

async function copyOf(mosey, name) {
  const find = () => mosey.files().find((path) => path.endsWith(`/${name}.html`));
  await expect.poll(find, { timeout: 30_000 }).toBeDefined();
  return mosey.visit(pathToFileURL(join(mosey.downloads, find())).href);
}

/** Whether a reader can scroll to it, and finds it drawn and uncovered. */
const isReadable = (page, selector = '#text') =>
  page.locator(selector).evaluate((element) => {
    element.scrollIntoView({ block: 'center' });
    const { x, y, width, height } = element.getBoundingClientRect();
    return (
      element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      element.contains(document.elementFromPoint(x + width / 2, y + height / 2))
    );
  });
const statuses = async (mosey) =>
  (await mosey.ask('rows', { batch: 1, from: 0, count: 50 })).rows.map(({ status }) => status);

const HIDING = {
  framing: article('framing', '', 'body{display:none!important}'),
  cloak: `<html hidden>${article('cloak')}`,
  flicker: article('flicker', '', 'html{opacity:0!important}'),
  fade: article('fade', '', 'main>*{opacity:0;transform:translateY(2em);transition:9s}'),
  sections: article(
    'sections',
    '',
    '.js p{display:none}',
    PROSE + PROSE.replace('text', 'b') + PROSE.replace('text', 'c'),
  ).replace('<title>', '<html class=no-js><title>'),
  folded: article('folded', '', 'main{height:0;overflow:hidden}'),
  flipped: article(
    'flipped',
    '',
    '#text{transform:rotateY(100deg);backface-visibility:hidden;transition-property:transform}',
  ),
  shrunk: article('shrunk', '', '#text{transform:scale(0)}'),
  splash: article('splash', `<div style="${FIXED}inset:0"></div>`),
  consent: article(
    'consent',
    `<div style="${FIXED}inset:0;opacity:.6"></div><div style="${FIXED}inset:5% 10%">${'We and our partners store things. '.repeat(3)}<button>Fine</button></div>`,
    'html{overflow:hidden}main{padding:3000px 0;filter:blur(4px)}',
  ),
};

test('text that only a script would have shown or uncovered can be read', async ({ mosey, site }) => {
  const stuck = article('stuck').replace('<main>', '<main style="display:none!important">');
  const at = serve(site, { ...HIDING, stuck });
  await mosey.download([...Object.keys(HIDING), 'stuck'].map(at), { settings: FAST });
  for (const name of Object.keys(HIDING)) expect(await isReadable(await copyOf(mosey, name)), name).toBe(true);
  const consent = await copyOf(mosey, 'consent');
  await consent.mouse.wheel(0, 500);
  await expect.poll(() => consent.evaluate(() => scrollY)).toBeGreaterThan(0);
  await expect.poll(() => statuses(mosey)).toEqual([...Object.keys(HIDING).map(() => 'savedPage'), 'shell']);
});

test('what a visitor would not have seen stays hidden, and tabs open at a click', async ({ mosey, site }) => {
  const more = `<nav id="bar" style="${FIXED}inset:0 0 auto">Home and more <ul id="menu" hidden><li>${'A long menu. '.repeat(90)}</ul></nav>
    <div id="backdrop" style="${FIXED}inset:0;z-index:-1"></div><div id="tip" style="position:absolute;opacity:0">A tip that waits for the pointer</div>
    <noscript><p id="plea">Turn on JavaScript</p></noscript><p id="no-js">This site needs JavaScript.</p>`;
  const tabs = `${PROSE}<button aria-controls="two">Two</button><div id="two" hidden>What the second tab has to say.</div>`;
  await mosey.download(serve(site, { tabs: article('tabs', more, '', tabs) })('tabs'));
  const copy = await copyOf(mosey, 'tabs');
  for (const id of ['bar', 'backdrop']) await expect(copy.locator(`#${id}`)).toBeVisible();
  for (const id of ['menu', 'plea', 'no-js', 'two']) await expect(copy.locator(`#${id}`)).toBeHidden();
  await expect(copy.locator('#tip')).toHaveCSS('opacity', '0');
  await copy.getByText('Show hidden text').click();
  expect(await isReadable(copy, '#two')).toBe(true);
});

test('selectors match what they matched', async ({ mosey, site }) => {
  const main = `<div class="row"><script></script><video src="/v.mp4"></video></div><img src="/smileys/700.svg"><a id="in" href="/b">In</a><a id="out" href="http://o.test/">Out</a>${PROSE}`;
  const css = '.row>video:nth-child(2){width:123px}img[src*="/smileys/"]{width:20px}a[href^=http]{font-size:30px}';
  const at = serve(site, { css: article('css', '', css, main) });
  await mosey.download(at('css'));
  const copy = await copyOf(mosey, 'css');
  for (const [selector, name, value] of [
    ['video', 'width', 123],
    ['img', 'width', 20],
    ['#in', 'font-size', 16],
    ['#out', 'font-size', 30],
  ])
    await expect(copy.locator(selector)).toHaveCSS(name, `${value}px`);
  expect(await copy.locator(`a[href="${at('v.mp4')}"]`).boundingBox()).toEqual(
    await copy.locator('video').boundingBox(),
  );
});

const FONT = () => readFileSync(execFileSync('fc-match', ['-f', '%{file}', 'monospace']));
const APP = article(
  'app',
  `<x-tag>Tag</x-tag><img src="/110.svg" data-src="/110.svg"><img src="//cdn.test:PORT/130.svg"><b style="font:40px own">iiiiiiii</b><dialog>Asked for<form method=dialog><button>Done</button></form></dialog>
  <script>
    customElements.define('x-tag', class extends HTMLElement {});
    document.images[0].src = '/120.svg';
    const add = (parent, name) => parent.appendChild(Object.assign(document.createElement(name), { id: name }));
    add(text, 'div').append('Inside');
    add(add(add(document.body, 'table'), 'section'), 'td').append('Cell');
    document.fonts.add(new FontFace('own', 'url(/f.ttf)'));
    document.querySelector('dialog').showModal();
  </script><link rel=stylesheet href=/s.css>`,
  ':not(:defined){visibility:hidden}',
);
function serveApp(site) {
  const port = new URL(serve(site, {}, 'cdn.test')('')).port;
  return serve(site, { app: APP.replace('PORT', port), 's.css': 'h1{background:url(140.svg)}', 'f.ttf': FONT() });
}
const boxes = (page) =>
  Promise.all(
    ['x-tag', 'img >> nth=0', 'b', 'dialog', '#text #div', '#table #section #td'].map(async (one) =>
      Object.values(await page.locator(one).boundingBox()).map(Math.round),
    ),
  );

test("a tab's copy has what its scripts did, and asks its hosts for nothing", async ({ mosey, site }) => {
  const page = await mosey.visit(serveApp(site)('app'));
  await page.evaluate(() => document.fonts.ready);
  const seen = await boxes(page);
  site.log.length = 0;
  await menu(mosey, page, { menuItemId: 'archivePage' });
  const copy = await copyOf(mosey, 'app');
  expect(await boxes(copy)).toEqual(seen);
  await expect(copy.locator('x-tag')).toBeVisible();
  expect(site.log.map(({ path }) => path).filter((path) => path !== '/favicon.ico')).toEqual([]);
  await copy.getByText('Close the dialog').click();
  expect(await isReadable(copy, 'h1')).toBe(true);
});

test('a component keeps its look, and what it has folded away can be opened', async ({ mosey, site }) => {
  const script = `const root = fold.attachShadow({ mode: 'open' });
    root.innerHTML = '<p>Title</p><div hidden><slot></slot></div>';
    root.adoptedStyleSheets = [new CSSStyleSheet()];
    root.adoptedStyleSheets[0].replaceSync('p{--w:3px;border:var(--w) solid;border-top-width:9px}')`;
  const at = serve(site, {
    fold: article(
      'fold',
      `<div id="fold"><b id="in">What the component has folded away.</b></div><script>${script}</script>`,
    ),
  });
  await menu(mosey, await mosey.visit(at('fold')), { menuItemId: 'archivePage' });
  const copy = await copyOf(mosey, 'fold');
  await expect(copy.locator('#fold p')).toHaveCSS('border-width', '9px 3px 3px');
  await expect(copy.locator('#in')).toBeHidden();
  await copy.getByText('Show hidden text').click();
  await expect(copy.locator('#in')).toBeVisible();
});

test('a drawn page and each of its parts is asked for once, and a file is not opened in a tab', async ({
  mosey,
  site,
}) => {
  const at = serveApp(site);
  site.on('files.test', ({ file }) =>
    file({ 'content-type': 'application/zip', 'content-disposition': 'attachment; filename=x.zip' }),
  );
  await mosey.download([at('app'), site.url('files.test', '/get')], { settings: FAST, tick: ['Run scripts'] });
  await expect((await copyOf(mosey, 'app')).locator('#text #div')).toHaveText('Inside');
  const asked = [...site.asked('p.test'), ...site.asked('cdn.test')].map(({ path }) => path);
  expect(asked).toEqual([...new Set(asked)]);
  await expect.poll(() => withoutReceipts(mosey.files()).sort()).toEqual(['got/app.html', 'got/x.zip']);
});

test('a selection is copied with its styles, title and address', async ({ mosey, site }) => {
  const at = serve(site, {
    story: article(
      'story',
      '<p>Afterword<style>em{color:rgb(1,2,3)}</style>',
      '',
      '<p>Before <em>the chosen words and</em> after',
    ),
  });
  const page = await mosey.visit(at('story#part'));
  await page.evaluate(() =>
    getSelection().setBaseAndExtent(
      document.querySelector('em').firstChild,
      4,
      document.querySelector('em').firstChild,
      16,
    ),
  );
  await menu(mosey, page, { menuItemId: 'copySelection' });
  const copy = await copyOf(mosey, 'story');
  expect(await copy.locator('body').innerText()).toBe('chosen words');
  await expect(copy.locator('em')).toHaveCSS('color', 'rgb(1, 2, 3)');
  await expect(copy.locator('meta[name="dcterms.source"]')).toHaveAttribute('content', at('story#part'));
});

test('tabs that differ after # are each copied, also into a ZIP', async ({ mosey, site }) => {
  const at = serve(site, {
    '': '<body><script>document.body.append(document.title = "Route " + location.hash.slice(2))</script>',
  });
  await mosey.visit(at('#/a'));
  await mosey.visit(at('#/b'));
  const [{ id: tabId }] = await (
    await mosey.open('options')
  ).evaluate(() => chrome.tabs.query({ url: 'http://p.test/*' }));
  await mosey.ask('archiveTabs', { tabId, which: 'all', naming: { folder: 'z', saveAs: 'zip' } });
  await expect.poll(() => mosey.files()).toContain('z/z.zip');
  const zip = unzipSync(mosey.read('z/z.zip'));
  for (const route of ['a', 'b'])
    expect(Buffer.from(zip[`Route ${route}.html`]).toString()).toContain(`content="${at(`#/${route}`)}"`);
});
