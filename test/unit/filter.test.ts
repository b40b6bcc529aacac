import { expect, test } from 'vitest';
import { textFilter } from '../../src/core/lists/text-filter';

test.each([
  ['report 2024', 'http://x/2024/Report.pdf', true],
  ['a*.pdf', 'http://x/b.pdf?a', false],
  ['/\\.(PDF|zip)$/', 'http://x/a.pdf\nIts title', true],
  ['/files/', 'http://x/profiles', false],
  ['/(\\w+_?)+\\.zip/', `http://x/${'a'.repeat(5000)}.pdf .zip`, false],
])('%s finds %#: %s', (typed, text, found) => expect(textFilter(typed)(text)).toBe(found));
