import { expect, test } from 'vitest';
import { candidateOf, likelyWanted, offerOf } from '../../src/core/lists/found';
import { extensionHinted } from '../../src/core/names/hints';

const page = (title = '') => ({ url: 'http://x.org/pub/data/', title, policy: 'no-referrer' });
const candidate = (path, more, title) =>
  candidateOf({ url: new URL(path, page().url).href, kind: 'link', text: '', ...more }, page(title));

test.each([
  ['/portal.php?baseClass=start&cmd=doLogout', {}, 'action'],
  ['/user/exit', {}, 'action'],
  ['/deconnexion.php', {}, 'action'],
  ['/salir?t=9', {}, 'action'],
  ['/s', { text: 'ログアウト' }, 'action'],
  ['/s', { text: 'サインアウト' }, 'action'],
  ['/s', { text: 'Cerrar sesión' }, 'action'],
  ['/logout', { kind: 'text' }, 'action'],
  ['/get?id=1', { text: 'Remove outliers (PDF)' }, undefined],
  ['/exit/polls', { text: 'Exit polls' }, undefined],
  ['/', { text: 'Home' }, undefined],
  ['/pub/', { text: 'Parent Directory' }, 'parent'],
])('%s with %j: %s', (path, more, caution) => expect(candidate(path, more).caution).toBe(caution));

test('in a listing, sort links are left out like the parent, and entries are not', () => {
  const cautions = ['?C=N;O=D', '../', 'sub/'].map((path) => candidate(path, {}, 'Index of /pub/data').caution);
  expect(cautions).toEqual(['parent', 'parent', undefined]);
});

test.each([
  [
    ['/hejda', '/konto', '/get?id=1', '/get?id=2'],
    ['/get?id=1', '/get?id=2'],
  ],
  [
    ['/hejda', '/on-moss-growth', '/why-snails-walk'],
    ['/on-moss-growth', '/why-snails-walk'],
  ],
  [['/hejda', '/konto', '/om'], []],
  [['menu:/?do=1', 'menu:/?do=2', 'menu:/?do=3'], []],
])('of %j, only %j are ticked', (paths, ticked) => {
  const candidates = paths.map((path) => candidate(path.replace('menu:', ''), { inMenu: path.startsWith('menu:') }));
  expect(likelyWanted(candidates).map(({ link }) => link.url.replace('http://x.org', ''))).toEqual(ticked);
});

test.each([
  ['/get?id=1', { type: 'application/pdf' }],
  ['/get?id=1', { title: 'Week 1.pdf' }],
  ['/get?id=1', { text: 'Download PDF' }],
  ['/get?id=1', { icon: 'fa fa-file-pdf' }],
  ['/get?file=notes/week1.pdf', {}],
  ['/get?id=1&format=PDF', {}],
])('%s with %j is a PDF', (path, hints) => expect(extensionHinted(`http://x${path}`, hints)).toBe('pdf'));

test.each([
  [['a.jpg'], 0, 'page'],
  [['a.jpg', 'b.jpg', 'c.jpg'], 4000, 'page'],
  [['a.jpg', 'b.jpg', 'c.jpg'], 200, 'links'],
  [['a.pdf'], 4000, 'links'],
])('%j beside %i letters of text offer the %s', (paths, prose, offer) =>
  expect(
    offerOf(
      paths.map((path) => candidate(path)),
      'x.org',
      prose,
    ),
  ).toBe(offer),
);

test('a link about PDFs is none', () =>
  expect(extensionHinted('http://x/help', { text: 'How to read a PDF on a phone' })).toBeUndefined());

test.each([
  [['a.pdf'], 'links'],
  [['a.zip', ...Array.from({ length: 40 }, (_, nth) => `/see/${nth}.html`)], 'page'],
  [['http://y.org/a.pdf', 'http://y.org/b.pdf', '/about'], 'page'],
  [['a', 'b', 'c'].map((name) => `http://y.org/${name}.pdf`), 'links'],
])('a page with %j offers its %s', (paths, offer) =>
  expect(
    offerOf(
      paths.map((path) => candidate(path)),
      'x.org',
    ),
  ).toBe(offer),
);
