import { expect, test } from 'vitest';
import { relativeAddress } from '../../src/core/output/site-path';
import { pageKey } from '../../src/core/url/crawl';
import { visit } from '../support/visit';

async function fateOf(href, { start = '/docs/a.html', rel = '', ...choices } = {}) {
  const { finds, leftOut } = await visit(start, `<a rel="${rel}" href="${href}">A link</a>`, {
    choices: { take: 'site', levels: 9, ...choices },
  });
  return [...finds.map(({ url }) => url.replace('http://x', '')), ...Object.values(leftOut)].join();
}

test.each([
  ['b.html#top', '/docs/b.html'],
  ['sub/c.pdf', '/docs/sub/c.pdf'],
  ['../docs2/b.html', 'outside'],
  ['//y/docs/b.html', 'outside'],
  ['b.php?id=3&PHPSESSID=0123456789abcdef0123&utm_source=x', '/docs/b.php?id=3'],
  ['b;jsessionid=A1', '/docs/b'],
  ['story?sid=12', '/docs/story?sid=12'],
  ['../files/c.pdf', '/files/c.pdf'],
  ['../get.php?file=c.pdf', '/get.php?file=c.pdf'],
  ['//y/c.pdf', 'outside'],
  ['../index.php?title=File:C.jpg&action=protect', 'outside'],
  ['list?page=2', '/docs/list?page=2'],
  ['delete.html', '/docs/delete.html'],
  ['2020/01/01/', '/docs/2020/01/01/'],
])('the link %s: %s', async (href, fate) => expect(await fateOf(href)).toBe(fate));

test('nofollow and patterns are heeded', async () => {
  expect(await fateOf('b.html', { rel: 'nofollow' })).toBe('nofollow');
  expect(await fateOf('b.html', { rel: 'nofollow', ignoreRobots: true })).toBe('/docs/b.html');
  expect(await fateOf('tag/b.ZIP', { leaveOut: ['/tag/*.zip'] })).toBe('pattern');
});

test('a start without its slash is a folder if it links below itself', async () => {
  const { finds } = await visit('/docs', '<a href=/docs/a>a</a><a href=/blog>b</a>', {
    choices: { take: 'site', levels: 9 },
  });
  expect(finds.map(({ url }) => url)).toEqual(['http://x/docs/a']);
});

test('one page has one key', () => {
  const keys = [
    'http://x.org/a/?b=1&c=2',
    'https://www.x.org/a/index.html?c=2&b=1',
    'http://x.org/%61?b=1&c=2&gclid=1',
    'http://x.org/a/?b=2&c=2',
  ].map(pageKey);
  expect(keys.map((key) => key === keys[0])).toEqual([true, true, true, false]);
});

test('copies reach each other by relative addresses', () => {
  expect(['x/a/c #1.html', 'x/b/c.html', 'x/index.html'].map((to) => relativeAddress('x/a/b.html', to))).toEqual([
    'c%20%231.html',
    '../b/c.html',
    '../index.html',
  ]);
});
