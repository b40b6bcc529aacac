// A crawl ends by what its pages show, and loses no page for its name.
import { expect, test } from 'vitest';
import { walk } from '../support/walk';
import { run } from '../support/worker';

const X = 'https://x.org';
const PROSE = `<p>${'The tide came in over the flats. '.repeat(40)}`;
const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">Go</a>`).join('');
const page = (name, body = '') => `<title>${name}</title><h1>Here is ${name}.</h1>${body}${PROSE}`;
const copy = (serve, options) =>
  run(`${X}/`, (url, ...more) => (/(robots\.txt|sitemap\.xml)$/.test(url) ? 404 : serve(new URL(url), ...more)), {
    take: 'site',
    ...options,
  });
const namesOn = (disk) =>
  [...disk.values()].flatMap((bytes) => /Here is (.*?)\.</.exec(String(bytes))?.[1] ?? []).sort();
const NAMES = Array.from({ length: 12 }, (_, nth) => `p${String.fromCharCode(97 + nth)}`);

test('pages that are only named like traps and tools are saved', async () => {
  const paths = [
    '/calendar/v3/',
    '/docs/docs/api/docs/',
    '/view?idx=7',
    '/list?sort=name',
    '/x?month=2027-02',
    '/Special:Offers',
  ];
  const { disk } = await copy(({ pathname, search }) =>
    page(pathname + search, pathname === '/' ? links(...paths) : ''),
  );
  expect(namesOn(disk)).toEqual(['/', ...paths].sort());
});

test('a site that answers any path with its front page ends, and its doubles lead there', async () => {
  const paths = ['a/one', 'b/two', 'c/three', 'd/four', 'e/five'];
  const { disk, asked } = await copy(({ pathname }) =>
    page(paths.find((one) => `/${one}` === pathname) ?? 'front', links(...paths)),
  );
  expect(namesOn(disk)).toEqual([...paths, 'front']);
  expect(asked.length).toBeLessThan(40);
  expect(walk(disk).dead).toEqual([]);
});

test.each([
  ['one for each link', (name, link) => `/${name}?t=${link}`],
  ['one for each page', (name, _, showing) => `/${name}?v=1&t=${showing}`],
  ['two', (name, link) => `/${name}?a=${link}&b=x${link}`],
  ['one in the path', (name, link) => `/s/tok${1000 + link}/${name}`],
])('fresh tokens (%s) cost a few requests for each page', async (_, address) => {
  let [link, showing] = [0, 0];
  const { disk, asked } = await copy(({ pathname }) => {
    showing++;
    return page(pathname.split('/').at(-1) || 'front', links(...NAMES.map((name) => address(name, link++, showing))));
  });
  expect(namesOn(disk)).toEqual(['front', ...NAMES]);
  expect(asked.length).toBeLessThan(2 * NAMES.length);
  expect(walk(disk)).toMatchObject({ dead: [], web: [] });
});

test.each([
  ['its month in words', (date) => date.toLocaleDateString('de', { month: 'long', year: 'numeric' })],
  ['its month in numbers', (date) => date.toISOString().slice(0, 7)],
  ['nothing of its own', () => 'the plan'],
])('a calendar that says %s ends, after its events', async (_, title) => {
  const { disk, asked, leftOut } = await copy(({ searchParams }) => {
    const n = Number(searchParams.get('n') ?? NaN);
    if (Number.isNaN(n)) return page('front', links('/plan?n=500'));
    const days = Array.from({ length: 28 + (n % 4) }, (__, day) => `<td>${day + 1}`).join('');
    const event = { 503: 'A heron walk', 506: 'An owl night' }[n] ?? 'No events';
    return page(
      title(new Date(Date.UTC(1985, n, 15))),
      `<table>${days}</table><p>${event}</p>${links(`?n=${n - 1}`, `?n=${n + 1}`)}`,
    );
  });
  expect([...disk.values()].filter((bytes) => /heron walk|owl night/.test(String(bytes)))).toHaveLength(2);
  expect(asked.length).toBeLessThan(40);
  expect(Object.values(leftOut)).toEqual(['dry', 'dry']);
});

test('a chain of pages that differ only in a number is saved whole', async () => {
  const { files } = await copy(({ pathname }) => {
    const n = Number(pathname.slice(1));
    return page(`part ${n}`, n < 40 ? links(`/${n + 1}`) : '');
  });
  expect(files).toHaveLength(41);
});

test.each([
  ['folder', (version, name) => `/${version}/${name}`],
  ['query', (version, name) => `/${name}?v=${version}`],
])('versions of a manual by %s, alike but for their last page, keep that page', async (_, address) => {
  const versions = ['2024.1', '2025.1', '2026.1', '2027.1'];
  const names = NAMES.slice(0, 8);
  const { disk } = await copy(({ href, pathname }) => {
    const version = versions.find((one) => href.includes(one));
    if (!version) return page('front', links(...versions.map((one) => address(one, 'pa'))));
    const name = pathname.split('/').at(-1);
    const next = names[names.indexOf(name) + 1];
    return next ? page(name, links(address(version, next), address(version, 'pa'))) : page(`news of ${version}`);
  });
  expect(namesOn(disk).filter((name) => name.startsWith('news'))).toHaveLength(4);
  expect(walk(disk).dead).toEqual([]);
});

test("a wiki's tools are tried a few times, without cookies, and none is saved", async () => {
  const { disk, requests, leftOut } = await copy(({ pathname }) =>
    pathname.includes('Special')
      ? `<meta name=robots content=noindex>${page(pathname)}`
      : page(pathname.slice(1) || 'front', links(`/Special:WhatLinksHere${pathname}`, ...NAMES)),
  );
  expect(namesOn(disk)).toEqual(['front', ...NAMES]);
  expect(requests.filter(({ url }) => url.includes('Special')).map(({ cookies }) => cookies)).toEqual([
    'none',
    'none',
    'none',
  ]);
  expect(Object.values(leftOut)).toEqual(Array(13).fill('trap'));
});

test('another order of a list is no page of its own', async () => {
  const items = ['<li>Avocet', '<li>Bittern', '<li>Curlew'];
  const { files } = await copy(({ search }) =>
    page('birds', `<ul>${(search ? items.toReversed() : items).join('')}</ul>${links('?sort=down')}`),
  );
  expect(files).toEqual(['x.org/index.html']);
});

test('an id is no token because a few of its pages are alike', async () => {
  const all = ['doc?id=1', 'doc?id=2', 'user?id=1', 'user?id=2', ...[3, 4, 5, 6].map((id) => `doc?id=${id}`)];
  const { disk } = await copy(({ pathname, searchParams }) => {
    const id = Number(searchParams.get('id'));
    return page(id < 3 ? `${pathname} withdrawn` : `${pathname} ${id}`, links('/about?id=77', ...(id ? [] : all)));
  });
  expect(namesOn(disk)).toEqual(expect.arrayContaining([3, 4, 5, 6].map((id) => `/doc ${id}`)));
});

test('a gallery whose pages differ only in their picture is saved whole', async () => {
  const { files } = await copy(({ pathname }) => {
    const n = Number(/\d+/.exec(pathname));
    return pathname.endsWith('.png')
      ? 404
      : page('a picture', `<img src=/img/${n}/full.png>${n < 30 ? links(`/p/${n + 1}`) : ''}`);
  });
  expect(files).toHaveLength(31);
});

test('a short notice at address after address is a failure, and no double', async () => {
  const { failures } = await copy(({ pathname }) =>
    pathname === '/' ? page('front', links(...NAMES)) : '<title>Oops</title>Come back later',
  );
  expect(failures.length).toBeGreaterThan(1);
});
