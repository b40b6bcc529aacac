import { expect, test } from 'vitest';
import { levelOf } from '../../src/core/link/role';
import { treeKey } from '../../src/core/url/tree';
import { visit } from '../support/visit';

const choices = { take: 'listed' };
const pageOf = (title, links) => `<title>${title}</title>${links.map((link) => `<a href="${link}">x</a>`).join('')}`;
const entry = (name) => ({ role: 'entry', of: 'tree', root: 'http://x/pub/', name: `pub/${name}`, inIndex: true });

test.each([
  [
    '/pub/',
    '',
    [
      '?C=N;O=D',
      '../',
      '/',
      './',
      'index.html',
      'a.pdf#p',
      'sub/?C=N&O=A',
      '/pub/deep/b',
      '/public/c',
      'http://y/pub/d',
      '%2e%2e/e',
      'delete/4',
    ],
    ['a.pdf', 'sub/', 'deep/b'],
  ],
  ['/pub', '', ['/pub/a'], ['a']],
  ['/pub/index.php', '', ['a'], ['a']],
  ['/pub/read-me.html', '', ['a'], []],
  ['/pub/', 'Index of /pub', ['index.json', 'default.jpg', 'sub/?view=2'], ['index.json', 'default.jpg', 'sub/']],
  ['/pub/', 'Index of /pub', ['index.php', 'default.htm', 'logout'], ['index.php', 'default.htm', 'logout']],
  ['/pub/', 'x - /pub/', ['Default.aspx'], ['Default.aspx']],
  ['/pub/', 'Data', ['get/?id=1', 'get/?id=2', 'sub/?C=N'], ['get/?id=1', 'get/?id=2', 'sub/']],
  [
    '/pub/',
    'Data',
    ['remove.rs', 'delete/a.pdf', 'delete.php?id=1', 'a.pdf?action=delete&n=1'],
    ['remove.rs', 'delete/a.pdf'],
  ],
])('%s titled "%s" with %j lists %j', async (path, title, links, entries) => {
  const { finds } = await visit(path, pageOf(title, links), { choices });
  expect(finds.map(({ url }) => url.replace('http://x/pub/', ''))).toEqual(entries);
});

test.each([
  ['terms.html', pageOf('Index of terms', ['terms.html/a'])],
  ['terms', pageOf('Index of terms', [])],
  ['old.html', pageOf('Index of /old', ['a'])],
  ['index.html', pageOf('Home', ['a'])],
  ['admin.php', '<title>Sign in</title><input type=password>'],
])('the entry %s is a file', async (name, html) => {
  expect(await visit(`/pub/${name}`, html, { choices, link: entry(name) })).toMatchObject({
    outcome: 'delivered',
    finds: [],
  });
});

test.each([
  ['moved to another listing', ['/pub/old/', 'http://y/vault/'], 'Index of /vault', 'listing', ['pub/old/a.pdf']],
  ['is another name for one in the tree', ['/pub/old/', '/pub/v2/'], 'Index of /pub/v2', 'listing', ['pub/v2/a.pdf']],
  ['leads to the top of the site', ['/pub/old/', '/'], 'Index of /', 'outside', []],
  ["leads to a site's page", ['/pub/old/', 'http://y/home'], 'Welcome', 'outside', []],
  ['shows a page of its own', ['/pub/old/'], 'Welcome', 'unlisted', ['pub/old/a.pdf']],
  ['leads to a sign-in', ['/pub/old/', '/login'], 'Welcome', 'signIn', []],
])('a subfolder that %s', async (_, way, title, outcome, names) => {
  const got = await visit(way, pageOf(title, ['a.pdf']), { choices, link: entry('old/') });
  expect([got.outcome, got.finds.map(({ name }) => name)]).toEqual([outcome, names]);
});

test('entries are named by address, and get no cookies that their listing did not have', async () => {
  const more = { choices, link: entry('a b/'), cookies: 'none' };
  const { finds } = await visit('/pub/a%20b/', pageOf('', ['c%2Fd.pdf', 'e/', '/other/f']), more);
  expect(finds.map((link) => [link.name, levelOf(link), link.page.sandboxed])).toEqual([
    ['pub/a b/c_d.pdf', 1, true],
    ['pub/a b/e/', 2, true],
  ]);
  expect(treeKey('http://x/%7Ea/b/')).toBe(treeKey('http://x/~a/b'));
});

test("escapes that are not UTF-8 are read in the listing's encoding", async () => {
  const headers = { 'content-type': 'text/html; charset=windows-1251' };
  const { finds } = await visit('/pub/', pageOf('', ['%CC%EE%F5.pdf', '%C3%A9.pdf']), { choices, headers });
  expect(finds.map(({ name }) => name)).toEqual(['pub/Мох.pdf', 'pub/é.pdf']);
});

test('a listing past the limit is refused', async () => {
  expect((await visit('/pub/', Buffer.alloc(66 << 20, ' '), { choices, piece: 1 << 19 })).outcome).toBe('listFull');
});
