import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linesApart } from '../../src/core/library/difference';
import { notedOf } from '../../src/core/library/entry';
import { libraryInMemory } from '../support/library';

const page = (link, title, text, fetchedAt = 1000, folder = 'f') => ({
  ...notedOf(
    { link, url: link, path: `${folder}/${fetchedAt}.html`, size: 1, sha256: text, fetchedAt, label: { title } },
    { folder },
  ),
  text,
});

async function libraryOf(...entries) {
  const ask = libraryInMemory();
  await ask('add', entries);
  const hits = async (search, more) => (await ask('find', { search, count: 9, ...more })).hits;
  return { ask, hits, titles: async (...all) => (await hits(...all)).map(({ title }) => title) };
}

const SOME = [
  page('https://a.org/été', 'Summer', 'Un CAFÉ à la Straße du Nord.', 1000),
  page('https://www.b.org/2', 'Tokyo', '東京都の図書館は午前九時に開きます。', 2000),
  page('https://b.org/3?token=a1B2c3D4e5F6g7H8i9J0', 'North', 'Nord du café, and NEAR(it) too.', 3000, 'g'),
];

test.each([
  ['cafe', ['North', 'Summer']],
  ['STRASSE', ['Summer']],
  ['cafe\u0301 stra', ['Summer']],
  ['"du nord"', ['Summer']],
  ['“nord du”', ['North']],
  ['図書館', ['Tokyo']],
  ['図館', []],
  ['ete', ['Summer']],
  ['toky', ['Tokyo']],
  ['NEAR(it', ['North']],
  ['a1B2c3D4e5F6g7H8i9J0', []],
])('a search for %s', async (search, titles) => {
  expect(await (await libraryOf(...SOME)).titles(search)).toEqual(titles);
});

test('a hit is marked as its page spells it, and the list narrows', async () => {
  const { hits, titles } = await libraryOf(...SOME);
  expect((await hits('strasse cafe'))[0].excerpt).toEqual(['Un ', 'CAFÉ', ' à la ', 'Straße', ' du Nord.']);
  expect((await hits('図書館'))[0].excerpt).toEqual(['東京都の', '図書館', 'は午前九時に開きます。']);
  expect(await titles('', { site: 'b.org' })).toEqual(['North', 'Tokyo']);
  expect(await titles('cafe', { folder: 'f' })).toEqual(['Summer']);
  expect(await titles('', { from: 2000, to: 3000 })).toEqual(['Tokyo']);
});

test('nothing that is typed is an error', async () => {
  const { hits } = await libraryOf(...SOME);
  const typed = fc.string({ unit: fc.constantFrom(...'"*^:(){}-+\\\0\ud800 a東é\u0301', ' OR ', ' NOT ') });
  await fc.assert(
    fc.asyncProperty(typed, async (search) => (await hits(search)).length <= SOME.length),
    { seed: 1 },
  );
});

test('an item is listed once with its versions, also when it is added twice, as after a kill', async () => {
  const versions = [
    page('https://a.org/', 'Old', 'opens at nine', 1000),
    page('https://a.org/', 'New', 'opens at ten', 2000),
  ];
  const { ask, hits, titles } = await libraryOf(...versions, ...versions);
  expect(await hits('opens')).toMatchObject([{ title: 'New', versions: 2 }]);
  expect([await titles('nine'), await titles('', { isChange: true })]).toEqual([['Old'], ['New']]);
  expect(await ask('savedAt', ['https://a.org/#top', 'https://a.org/other'])).toEqual([2000, 0]);
});

test('a page has its text, whether history or its own note brings it first', async () => {
  const fromHistory = { ...SOME[0], text: undefined, destination: '' };
  for (const entries of [
    [fromHistory, SOME[0]],
    [SOME[0], fromHistory],
  ])
    expect(await (await libraryOf(...entries)).hits('cafe')).toMatchObject([{ versions: 1, destination: 'downloads' }]);
});

test('what is forgotten is found no more, and the rest still is', async () => {
  const { ask, titles } = await libraryOf(...SOME);
  await ask('forget', { site: 'b.org' });
  expect([await titles('cafe'), (await ask('shelves')).sites]).toEqual([['Summer'], ['a.org']]);
  await ask('forget', { all: 'text' });
  expect([await titles('cafe'), await titles('summer')]).toEqual([[], ['Summer']]);
  await ask('forget', { all: 'entries' });
  expect([await titles(''), await titles('summer'), (await ask('shelves')).items]).toEqual([[], [], 0]);
});

test('two versions differ word by word, and what is alike is left out', () => {
  expect(linesApart('a\nb\nc\nOpens at nine today', 'a\nb\nc\nOpens at half past ten today')).toEqual([
    2,
    [{ text: 'c', is: 'same' }],
    [
      { text: 'Opens at ', is: 'same' },
      { text: 'nine ', is: 'removed' },
      { text: 'half past ten ', is: 'added' },
      { text: 'today', is: 'same' },
    ],
  ]);
});
