import { expect, test } from 'vitest';
import { isAllowed, parseRobots } from '../../src/core/http/robots';
import { readPattern } from '../../src/core/settings/rules';

const allowed = (lines, ...paths) =>
  paths.filter((path) => isAllowed(parseRobots(lines.join('\r\n')).rules, `http://x${path}`));

test('our own groups are merged, and outrank the general one', () => {
  const lines = [
    '\uFEFFUser-agent: *',
    'Disallow: /a',
    '',
    'user-agent: other',
    'USER-AGENT: Mosey/1.0',
    'disallow: /b # why',
    'User-agent: mosey',
    'Disallow: /c',
  ];
  expect(allowed(lines, '/a', '/b', '/c')).toEqual(['/a']);
});

test('the longest match decides, and Allow wins a tie', () => {
  const lines = [
    'User-agent: *',
    'Disallow: /',
    'Allow: /pub',
    'Disallow: /pub/*.zip$',
    'Allow: /tie',
    'Disallow: /tie',
    'Disallow:',
  ];
  expect(allowed(lines, '/x', '/pub/a', '/pub/a.zip', '/pub/a.zip?v', '/tie', '/robots.txt')).toEqual([
    '/pub/a',
    '/pub/a.zip?v',
    '/tie',
    '/robots.txt',
  ]);
});

test('paths compare equal however they are escaped', () => {
  expect(
    allowed(
      ['User-agent: *', 'Disallow: /größe', 'Disallow: /%7euser', 'Disallow: /a%2fb'],
      '/gr%c3%b6%c3%9fe',
      '/~user',
      '/a/b',
    ),
  ).toEqual(['/a/b']);
});

test('a pattern full of stars is quick', () => {
  expect(allowed(['User-agent: *', `Disallow: /${'*a'.repeat(5000)}b`], `/${'a'.repeat(20_000)}`)).toHaveLength(1);
});

test.each([
  ['User-agent: other\nCrawl-delay: 30\n\nUser-agent: *\ncrawl-delay: 2.5', 2500],
  ['User-agent: *\nCrawl-delay: 2\n\nUser-agent: other\nCrawl-delay: 30', 2000],
  ['User-agent: *\nDisallow: /x\nCrawl-delay: 4', 4000],
  ['User-agent: *\nCrawl-delay: -1', undefined],
  ['Crawl-delay: 5', undefined],
  ['<!doctype html><title>Not found</title>', undefined],
])('%j gives a Crawl-delay of %s', (text, ms) => expect(parseRobots(text).crawlDelayMs).toBe(ms));

test("a rule's pattern is read from whatever is pasted", () => {
  const typed = [' Example.ORG. ', 'https://*.example.org:8080/a', 'bücher.de', '*', 'a b', 'a.*.org', ''];
  expect(typed.map(readPattern)).toEqual([
    'example.org',
    '*.example.org',
    'xn--bcher-kva.de',
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
});

test('an escaped star or dollar stands for itself', () => {
  const lines = ['User-agent: *', 'Disallow: /a-%2A.html', 'Disallow: /b%24', 'Disallow: /c$d'];
  expect(allowed(lines, '/a-*.html', '/a-x.html', '/b$', '/b', '/c$d')).toEqual(['/a-x.html', '/b']);
});
