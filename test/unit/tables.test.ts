import fc from 'fast-check';
import { writeXlsx } from 'hucre';
import { expect, test } from 'vitest';
import { withHiddenLinks } from '../../src/core/lists/rich-text';
import { read, X } from '../support/read-list';

const [SHA, OTHER, MD5] = ['ab'.repeat(32), 'cd'.repeat(32), 'ef'.repeat(16)];
const brief = ({ links }) =>
  links.map(({ url, name, checksum }) => [url.replace(X, ''), name, checksum?.hex].filter(Boolean).join(' '));

test.each([
  [['Document name,Source page,Download URL,Checksum (SHA-256)', `A/B,${X}p,${X}get/1,${SHA}`], [`get/1 A_B ${SHA}`]],
  [['URL;MD5;File hash', `${X}a;${MD5};${SHA}`], [`a ${SHA}`]],
  [['Titel;Adresse;Kontrolle', `Eins;${X}a;${SHA}`], [`a ${SHA}`]],
  [[`${X}a,${SHA}`], [`a ${SHA}`]],
  [[`sub/a.pdf\t${X}get/1\t${MD5}`], [`get/1 sub/a.pdf ${MD5}`]],
  [['id,url', `${MD5},${X}a`], ['a']],
  [['Page,Scan', `${X}item/1,${X}1.pdf`], ['1.pdf']],
  [
    ['Licence,Item', ...[1, 2, 3].map((nth) => `${X}by.pdf,${X}get/${nth}`)],
    ['get/1', 'get/2', 'get/3'],
  ],
  [
    ['run\tfastq_1\tfastq_2', `A\t${X}a.gz\t${X}b.gz`, `B\t${X}c.gz\t${X}d.gz`],
    ['a.gz', 'b.gz', 'c.gz', 'd.gz'],
  ],
  [
    ['run\tfiles\tmd5', `A\t${X}a.gz;y.org/b.gz\t${MD5};${MD5.replace('e', 'a')}`],
    [`a.gz ${MD5}`, `https://y.org/b.gz ${MD5.replace('e', 'a')}`],
  ],
  [
    ['title,url', `One,${X}p[1-2].pdf`, `Two,${X}Bulletin #1.pdf`],
    ['p1.pdf', 'p2.pdf', 'Bulletin%20%231.pdf'],
  ],
  [
    ['DOI,PDF link', `10.1000/1,${X}get/1`, '10.1000/2,'],
    ['get/1', 'https://doi.org/10.1000/2'],
  ],
])('%j gives %j, pasted or imported', async (rows, links) => {
  for (const name of [undefined, 'a.csv']) expect(brief(await read(rows, name))).toEqual(links);
});

test('two rows with one link are both checked', async () => {
  const { links, summary } = await read(['url,sha256', `${X}a,`, `${X}a,${SHA}`, `${X}a,${OTHER}`, `${X}a,${OTHER}`]);
  expect(links.map(({ checksum }) => checksum.hex)).toEqual([SHA, SHA, OTHER, OTHER]);
  expect(summary).toMatchObject({ links: 2, repeats: 2 });
});

test('the reading is shown, and the user can correct it', async () => {
  const rows = ['Name,Page,File,Sum', `One,${X}p1,${X}1.pdf,${MD5}`, `Two,${X}p2,,`];
  const { summary, problems } = await read(rows, 'a.csv');
  const [table] = summary.tables;
  expect([table, problems]).toMatchObject([
    { link: 2, name: 0, checksum: 3, withAddresses: [1, 2] },
    ['3 emptyColumn'],
  ]);
  const columns = { [table.key]: { link: 1, name: -1, checksum: -1 } };
  expect(brief(await read(rows, 'a.csv', true, { columns }))).toEqual(['p1', 'p2']);
});

test('the cell that does not decode is the one that is quoted', async () => {
  const { summary } = await read(['url,name,title', `${X}a,Gr\uFFFDe,`, `${X}b,,Caf\uFFFD`], 'a.csv');
  expect([summary.problems, summary.notes]).toMatchObject([[{ text: 'Gr\uFFFDe' }], [{ text: 'Caf\uFFFD' }]]);
});

test('a workbook gives names as it shows them, and says which rows it hides', async () => {
  const styled = (value, numFmt) => ({ value, style: { numFmt } });
  const sheet = {
    name: 'One',
    rows: [
      ['URL', 'Name'],
      [`${X}a`, 7],
      [`${X}b`, 0],
      [`${X}c`, 'c'],
    ],
    cells: new Map([
      ['1,1', styled(7, '0000')],
      ['2,1', styled(new Date('2026-01-31'), 'dd.mm.yyyy')],
    ]),
    rowDefs: new Map([[3, { hidden: true }]]),
  };
  const bytes = await writeXlsx({ sheets: [sheet] });
  const all = await read(bytes, 'a.xlsx');
  expect([brief(all), all.summary.hiddenRows]).toEqual([['a 0007', 'b 31.01.2026', 'c c'], 1]);
  expect((await read(bytes, 'a.xlsx', true, { skipHidden: true })).paths).toEqual(['a', 'b']);
});

test.each([
  [`Read this: ${X}a and y.org/b`, `Read <a href="${X}c">this</a>: ${X}a and y.org/b`, ['c', 'a', 'https://y.org/b']],
  [`${X}a\nnext`, `<a href="https://mail.org/go?u=${encodeURIComponent(`${X}a`)}">${X}a</a>`, ['a']],
  ['x.org/very-lo…', `<a href="${X}very-long">x.org/very-lo…</a>`, ['very-long']],
  [`${X}a.pdf pdf`, `${X}a.pdf <a href="${X}b">pdf</a>`, ['a.pdf', 'b']],
  ['Bye', `<a href="${X}logout">Bye</a><a href="${X}pic"><img></a>`, ['pic']],
  [`Name\tMD5\nOne\t${MD5}`, `<td>Name<td>MD5<tr><td><a href="${X}1">One</a>`, [`1 One ${MD5}`]],
])('the paste %j with its rich text gives all that it has', async (plain, html, links) => {
  expect(brief(await read(withHiddenLinks(plain, html)))).toEqual(links);
});

test('every line or row with an address ends as its link or is named, once text and tables are mixed', async () => {
  const forms = [
    (url) => url,
    (url) => `#7 ${url}`,
    (url) => `# ${url}`,
    (url) => `_${url}_`,
    (url) => `See <${url}>, please`,
    (url) => url.replace('http:', 'htp:'),
    (url) => url.replace('http:', 'ftp:'),
    (url) => `${url}\uFFFD`,
  ];
  const other = fc.constantFrom('', 'Notes', 'a.pdf', MD5, 'n/a', '12', 'zz');
  const row = fc.record({
    form: fc.constantFrom(...forms),
    before: fc.array(other, { maxLength: 2 }),
    after: fc.array(other, { maxLength: 2 }),
  });
  const top = fc.array(
    fc.constantFrom(['Hi Bo', ' links'], ['URL', 'Name', 'MD5'], ['Title', 'Link'], ['My list'], []),
    { maxLength: 2 },
  );
  const check = async (heads, rows, separator, name) => {
    const lines = [
      ...heads,
      ...rows.map(({ form, before, after }, nth) => [...before, form(`${X}f${nth}.pdf`), ...after]),
    ];
    const { links, summary } = await read(
      lines.map((cells) => cells.join(separator)),
      name,
    ).catch((error) => ({ summary: { refused: error.reason ?? error } }));
    expect(summary.refused ?? 'noLinks').toBe('noLinks');
    if (summary.refused) return;
    const lost = rows.filter(
      (_, nth) =>
        !links.some(({ url }) => url.startsWith(`${X}f${nth}.pdf`)) &&
        !summary.problems.some(({ line }) => line === heads.length + nth + 1),
    );
    expect(lost).toEqual([]);
  };
  const [separator, name] = [fc.constantFrom('\t', ';', ', ', ' '), fc.constantFrom(undefined, 'a.csv')];
  await fc.assert(fc.asyncProperty(top, fc.array(row, { minLength: 1 }), separator, name, check), {
    seed: 12,
    numRuns: 2000,
  });
});

test.each(['no link', 'No URL', 'link missing', 'link', 'see other link', 'n/a'])(
  'a link cell that says "%s" is no header',
  async (note) => {
    const rows = ['Name,URL', `One,${X}1`, `Two,${note}`, `Three,${X}3`];
    expect(brief(await read(rows, 'a.csv'))).toEqual(['1 One', '3 Three']);
  },
);

test('a second table has its own header', async () => {
  const rows = ['Name,URL', `One,${X}1`, 'Link,File name', `${X}2,Two`, '', 'URL,Remarks', `${X}3,Fine`];
  expect(brief(await read(rows, 'a.csv'))).toEqual(['1 One', '2 Two', '3']);
});

test.each(['1.', '1)', '(a)', 'iv.', '[1]', '•', '-'])('a list with a tab after "%s" is no table', async (mark) => {
  const { paths } = await read([`${mark}\t${X}a.pdf,`, `${mark}\t${X}b.pdf;`, `${mark}\t${X}c.pdf.`]);
  expect(paths).toEqual(['a.pdf', 'b.pdf', 'c.pdf']);
});

test.each([
  [`${X}a.pdf${X}b.pdf${X}c`, ['a.pdf', 'b.pdf', 'c']],
  [`See ${X}get?id=1${X}get?id=2 now`, ['get?id=1', 'get?id=2']],
  [`${X}a/${X}b/`, ['a/', 'b/']],
  [`http://web.org/web/2020id_/${X}a.pdf`, [`http://web.org/web/2020id_/a.pdf`]],
  [`http://p.org/login?url=${X}a.pdf`, [`http://p.org/login?url=a.pdf`]],
])('with nothing between them, %s is %j', async (line, paths) => {
  expect((await read(line)).paths).toEqual(paths);
  expect((await read(['URL,Note', `${line},x`], 'a.csv')).paths).toEqual(paths);
});

test("Excel's plain CSV keeps its rows and letters, and says that it was guessed at", async () => {
  const text = `Name,URL\r\nTom\x92s caf\xe9,${X}1\r\nR\xe9sum\xe9,${X}r\xe9.pdf\r\n`;
  const got = await read(Buffer.from(text, 'latin1'), 'a.csv');
  expect(brief(got)).toEqual(['1 Tom’s café', 'r%C3%A9.pdf Résumé']);
  expect(got.summary.notes).toMatchObject([{ line: 2, reason: 'guessedEncoding' }]);
});
