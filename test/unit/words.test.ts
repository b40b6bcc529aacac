import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { OPTIONS } from '../../src/core/take/options';
import { formatBytes, formatCountdown } from '../../src/words/units';
import manifest from '../../manifest.json';
import messages from '../../public/_locales/en/messages.json';

test('every string in the catalogue is used', () => {
  const files = ['src', 'cli'].flatMap((root) =>
    readdirSync(root, { recursive: true })
      .filter((path) => /\.tsx?$/.test(path))
      .map((path) => `${root}/${path}`),
  );
  const source = [...files, 'manifest.json'].map((path) => readFileSync(path, 'utf8')).join();
  // A key is written out, or is a prefix and a name from the code, such as `failure_${cause}`.
  const isUsed = (key) => {
    const [prefix, name] = key.replace(/_(one|other)$/, '').split('_');
    if (name && source.includes(`${prefix}_\${`) && new RegExp(`\\b${name}\\b`).test(source)) return true;
    return key in OPTIONS || new RegExp(`['"_]${name ? key : prefix}['"_]`).test(source);
  };
  expect(Object.keys(messages).filter((key) => !isUsed(key))).toEqual([]);
});

test('countdowns round up, so that zero means now', () => {
  expect([0, 1, 190_000, 3_790_000].map(formatCountdown)).toEqual(['0:00', '0:01', '3:10', '1:03:10']);
});

test('sizes are in the largest unit that fits', () => {
  expect([0, 999, 1500, 123_456_789].map(formatBytes)).toEqual(['0 bytes', '999 bytes', '1.5 kB', '123 MB']);
});

const tokensOf = ({ message }) => (message.match(/\$\d|\{\w+\}|--[a-z-]+/g) ?? []).sort();

test.each(['de', 'es', 'fr', 'ja', 'zh_CN'])('%s has the keys and placeholders of the English', (locale) => {
  const translated = JSON.parse(readFileSync(`public/_locales/${locale}/messages.json`, 'utf8'));
  const shapeOf = (catalog) => Object.entries(catalog).map(([key, entry]) => [key, tokensOf(entry)]);
  expect(shapeOf(translated)).toEqual(shapeOf(messages));
  expect(translated.language.message).toBe(locale.replace('_', '-'));
  expect(translated.translation.message).toMatch(/maschinell|automática|automatiquement|機械翻訳|机器翻译/);
  // The stores refuse a longer one.
  expect(translated.description.message.length).toBeLessThanOrEqual(132);
});

test('the store texts justify every permission', () => {
  const texts = readFileSync('docs/store.md', 'utf8');
  expect(manifest.permissions.filter((name) => !texts.includes(`\`${name}\``))).toEqual([]);
});
