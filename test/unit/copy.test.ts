import { expect, test } from 'vitest';
import { copyPage } from '../../src/core/copy/copier';
import { Part } from '../../src/core/copy/part';
import { Skeleton } from '../../src/core/copy/skeleton';
import { readPage } from '../../src/core/page/parse';

const X = 'http://x.org/';
const typeOf = (path) =>
  ({ css: 'text/css', html: 'text/html', svg: 'image/svg+xml' })[path.split('.').at(-1)] ?? 'image/png';

/** Runs the copier until it wants no more. A part is its own path, unless `served` has it. */
async function copy(page, served = {}, { type = 'text/html', query = '', ...order } = {}) {
  const fetched = new Map();
  const skeleton = new Skeleton(
    readPage(Buffer.from(page), { url: `${X}page.html${query}`, headers: { 'content-type': type } }),
  );
  for (;;) {
    const made = await copyPage(skeleton, {
      holder: { url: `${X}page.html`, title: '', policy: '' },
      fetchedAt: 0,
      software: 'Mosey',
      lookUp: async (url) => fetched.get(url)?.part,
      ...order,
    });
    const links = [...fetched.values()].map(({ link }) => link);
    if (made.wanted.length === 0)
      return { ...made, html: made.html.join(''), links, asked: links.map(({ url }) => url.replace(X, '')).sort() };
    for (const link of made.wanted) {
      const path = link.url.replace(X, '');
      const part =
        served[path] === 404 ? 'notFound' : new Part(link.url, typeOf(path), Buffer.from(served[path] ?? path));
      fetched.set(link.url, { link, part });
    }
  }
}

test.each([
  ['<img src=a.png srcset="b.png 2x">', ['a.png']],
  ['<img src=a.png srcset="s.png 400w, m.png 1400w, l.png 3000w">', ['m.png']],
  [
    '<img src="data:image/gif;base64,R0" data-whatever="real.jpg"><noscript><img src=real.jpg></noscript>',
    ['real.jpg'],
  ],
  ['<img src=google-pixel-8.jpg data-hover=back.jpg>', ['google-pixel-8.jpg']],
  ['<img src=t.jpg data-srcset="hq.jpg 1200w"><img src=blur.jpg data-original=real.jpg>', ['hq.jpg', 'real.jpg']],
  ['<img data-src=a.jpg><noscript><img src=a.jpg srcset="b.jpg 900w"></noscript>', ['a.jpg']],
  ['<img src=spacer.gif data-srcset="a,1.png 1x">', ['a,1.png']],
  [
    '<base href=/b/><body background=a.png><video poster=p.png src=big.mp4></video><input type=image src=i.png>',
    ['b/a.png', 'b/i.png', 'b/p.png'],
  ],
  ['<div data-bg=a.jpg></div><svg><image xlink:href="b.png"/><use href="s.svg#i"/></svg>', ['a.jpg', 'b.png', 's.svg']],
  [
    '<style>.a{background:url(a.png)} .b,.a:not(.c){background:image-set("b.png" 1x)} .c .a{background:url(c.png)}</style><p class=a>',
    ['a.png', 'b.png'],
  ],
  [
    '<style>@media screen{.md\\:a{& p{mask:url(a\\ b.png)}}} /* url(no.png) */ p{content:"url(no.png)"}</style><p class="md:a">',
    ['a%20b.png'],
  ],
  ['<link rel="alternate stylesheet" href=a.css><link rel=preload as=font href=f.woff><script src=a.js></script>', []],
  ['<img src=//stats.example/p.gif width=1 height=1><iframe src=//www.googletagmanager.com/ns.html></iframe>', []],
])('%s asks for %s', async (page, asked) => expect((await copy(page)).asked).toEqual(asked));

test('only the fonts in use are fetched, in their best format and for the letters on the page', async () => {
  const face = (family, file, more = '') =>
    `@font-face{font-family:"${family}";src:url(${file}.eot),url(${file}.ttf),url(${file}.woff2) format("woff2");${more}}`;
  const css = [
    face('Used', 'latin', 'unicode-range:U+0-FF'),
    face('Used', 'greek', 'unicode-range:U+03??'),
    face('Other', 'other'),
    ':root{--f:Used} .gone{font:1em Other}',
  ];
  const { asked } = await copy('<link rel=stylesheet href=a.css>Text', {
    'a.css': '@import "b.css" layer(x);',
    'b.css': css.join(''),
  });
  expect(asked).toEqual(['a.css', 'b.css', 'latin.woff2']);
});

test('nothing that runs, leads away or is secret is left', async () => {
  const { html } =
    await copy(`<!doctype html><meta http-equiv=refresh content="0;url=/next"><link rel=prefetch href=//evil><body onload=evil()>
    <a href=" javascript:evil()" ping=//evil>a</a><form action=//evil><input type=hidden value=evil><input type=password value=evil></form>
    <svg><script>evil()</script><style><meta http-equiv=refresh></style></svg><iframe srcdoc="<script>evil()</script>"><meta evil></iframe><!-- evil -->`);
  expect(html).toMatch(
    /^<!DOCTYPE html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'/,
  );
  expect(html).not.toMatch(/evil|<meta http-equiv=.?refresh/);
});

test('links lead to the site, or to a place in the page', async () => {
  const { html } = await copy(
    '<a href=a?x&y></a><a href=page.html#top></a><a href=b#c></a><video><source src=v.mp4></video>',
  );
  expect(Array.from(html.matchAll(/<a href="(.*?)"/g), ([, href]) => href)).toEqual([
    `${X}a?x&amp;y`,
    '#top',
    `${X}b#c`,
    `${X}v.mp4`,
  ]);
  expect(html).toContain(`on 1970-01-01T00:00:00.000Z from ${X}page.html`);
});

test.each([
  ['<meta charset=shift_jis><title>\x93\xfa\x96\x7b</title>', 'text/html', '日本'],
  ['<title>\xcf\xf0\xe8</title>', 'text/html; charset=windows-1251', 'При'],
  [
    "<title>Le caf\xe9 de la gare est ferm\xe9 pour l'\xe9t\xe9</title>",
    'text/html',
    "Le café de la gare est fermé pour l'été",
  ],
  ['<title>Caf\xc3\xa9</title>', 'text/html', 'Café'],
  ['<script src="a"/><title>X</title>', 'application/xhtml+xml', 'X'],
])('%s as %s keeps its text', async (page, type, title) =>
  expect((await copy(Buffer.from(page, 'latin1'), {}, { type })).html).toContain(`<title>${title}</title>`),
);

test('what is left out is counted and named', async () => {
  const many = Array.from({ length: 5000 }, (_, nth) => `<img src=${nth}.png>`).join('');
  const { parts, asked } = await copy(many, { '0.png': 404 });
  expect([asked.length, parts.total, parts.missing, parts.lacks[0], parts.lacks[1].why]).toEqual([
    500,
    5000,
    4501,
    { url: `${X}0.png`, why: 'notFound' },
    'tooMany',
  ]);
});

test('a sheet that imports itself and a frame that holds itself end', async () => {
  const served = {
    'a.css': '@import "a.css"; @import "b.css";',
    'b.css': '@import url(a.css);',
    'f.html': '<iframe src=f.html></iframe>',
  };
  const { parts, asked } = await copy(
    '<link rel=stylesheet href=a.css><iframe src=f.html></iframe><iframe src=page.html></iframe>',
    served,
  );
  expect(asked).toEqual(['a.css', 'b.css', 'f.html']);
  expect(parts.lacks.map(({ why }) => why)).toEqual(['tooNested', 'tooNested']);
});

test("another site's frame lends its parts no cookies", async () => {
  const { links } = await copy('<img src=a.png><iframe src=//y.org/f.html></iframe>', {
    'http://y.org/f.html': '<img src=b.png>',
  });
  expect(links.map(({ page }) => [page.url, page.sandboxed])).toEqual([
    [`${X}page.html`, undefined],
    [`${X}page.html`, undefined],
    ['http://y.org/f.html', true],
  ]);
});

test.each([
  [
    '<div id=root></div><script src=a.js></script><noscript>You need to enable JavaScript to run this app.</noscript>',
    true,
  ],
  ['<img src=a.png><script src=a.js></script>', false],
  ['<p>Short.', false],
])('%s needs its scripts: %s', async (page, needs) => expect((await copy(page)).needsScripts).toBe(needs));

test('for replay, scripts and what they may show are fetched too', async () => {
  const page = '<script src=a.js></script><style>.open{background:url(b.png)}</style><img src=c.png srcset="d.png 2x">';
  expect((await copy(page, {}, { forReplay: [`${X}api`] })).asked).toEqual(['a.js', 'api', 'b.png', 'c.png', 'd.png']);
});

test.each([
  ['url(a.eot);src:url(a.eot?#iefix) format("embedded-opentype"),url(a.ttf) format("truetype")', 'a.ttf'],
  ['url(woff/a.eot),url(woff/a.svg#a) format("svg"),url(woff/a.otf)', 'woff/a.otf'],
  ['url(get?1) format(truetype),url(get?2) format(woff2)', 'get?2'],
])('of the fonts %s, %s is taken', async (sources, taken) =>
  expect((await copy(`<style>@font-face{font-family:f;src:${sources}}p{font-family:f}</style><p>a`)).asked).toEqual([
    taken,
  ]),
);

test.each([
  ['a plea', '<noscript><img src=warn.png>Please enable JavaScript</noscript>', false],
  [
    'all that the page has to say',
    `<noscript>Please enable JavaScript. ${'A post of the forum. '.repeat(20)}</noscript>`,
    true,
  ],
])('a noscript with %s', async (_, noscript, isKept) => {
  const { html, asked } = await copy(`<body>${noscript}<script></script>`);
  expect([html.includes('Please'), asked]).toEqual([isKept, []]);
});

test("a grid's line is no test of an attribute", async () =>
  expect((await copy('<style>p{grid-template-columns:[poster] 1fr}</style>')).html).toContain('[poster] 1fr'));

test('taking a secret out makes no markup, and reaches into frames', async () => {
  const page = '<meta name=a content="x http-equiv=refresh"><me123456ta>123456 <a href="b?t=123456">b</a>';
  const { html } = await copy(page, {}, { query: '?token=123456&secret=content=' });
  expect(html).toContain('<meta name="a" content="x http-equiv=refresh">');
  expect(html).toContain('<me123456ta>… <a href="http://x.org/b?t=…">');
  const framed = await copy('<frameset><frame src=a.html>', { 'a.html': 'Is a1b2c3d4' }, { query: '?token=a1b2c3d4' });
  expect(String(Buffer.from(/base64,([^"]+)/.exec(framed.html)[1], 'base64'))).toContain('Is …');
});

test('a served page loses the values of its secret fields, and keeps the others', async () => {
  const { html } = await copy(
    '<input name=api_key value=one><input value="4111 1111 1111 1111"><textarea id=privateKey>two</textarea><input name=q value=herons><textarea>\n\nNotes</textarea>',
  );
  expect(html.slice(html.indexOf('<body>'))).toBe(
    '<body><input name="api_key"><input><textarea id="privateKey"></textarea><input name="q" value="herons"><textarea>\n\nNotes</textarea></body></html>',
  );
});

test('a part whose address is too long to ask for is missing', async () => {
  const { asked, parts } = await copy(`<img src="${'a'.repeat(40_000)}.png">`);
  expect([asked, parts.missing]).toEqual([[], 1]);
});

// On Windows, a file that names `//host/a` reaches that host.
test.each([
  '<style>a{background:u\\72l(//evil/a)} @\\69mport "//evil/b";</style>',
  '<p style="--a:\'//evil/a\';background:image-set(var(--a) 1x)">',
  '<svg><rect fill="url(//evil/a#b)" cursor="url(//evil/a)"/><pattern href="//evil/a#b"/></svg>',
  '<svg><image><set attributeName="href" to="//evil/a"/></image></svg>',
])('a page of a site names no file that is not its own: %s', async (page) => {
  const { html } = await copy(page, {}, { site: { way: '../_parts/', has: async () => false } });
  expect(html).not.toMatch(/(l\(|mport "|href=")\/\/evil|image-set\(var|attributename/);
});
