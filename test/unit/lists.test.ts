import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { exportHeader, exportLinks } from '../../src/core/lists/export';
import { ListBuilder, ListRefused, readChunk } from '../../src/core/lists/list';
import { readList } from '../../src/core/lists/read';
import { read, X } from '../support/read-list';

const MD5 = 'ab'.repeat(16);

describe('a line', () => {
  test.each([
    [`\uFEFF  ${X}a.pdf\u00a0`, ['a.pdf']],
    [`${X}Mercury_(planet)`, ['Mercury_(planet)']],
    [`${X}wiki/Inc.`, ['wiki/Inc.']],
    [`${X}a.pdf,`, ['a.pdf']],
    [`${X}a.pdf.`, ['a.pdf']],
    [`${X}w_400,h_320/a.jpg`, ['w_400,h_320/a.jpg']],
    [`${X}a.pdf;jsessionid=1`, ['a.pdf;jsessionid=1']],
    [`${X}Annual Report (final) [2019-2020].pdf`, ['Annual%20Report%20(final)%20[2019-2020].pdf']],
    [`${X}My File.pdf?dl=1`, ['My%20File.pdf?dl=1']],
    [`${X}a.pdf Annual report`, ['a.pdf']],
    [`${X}a.pdf copy of b.pdf`, ['a.pdf']],
    [`${X}get?id=1 report.pdf`, ['get?id=1']],
    [`${X}get\treport.pdf`, ['get']],
    [`${X}page - A title`, ['page']],
    [`${X}a.pdf # a remark`, ['a.pdf']],
    [`${X}a ${X}b.pdf`, ['a', 'b.pdf']],
    [`${X}a,${X}b;${X}c`, ['a', 'b', 'c']],
    [`${X}web/2020/http://y.org/a`, ['web/2020/http://y.org/a']],
    [`${X}go?to=http://y.org/a,http://y.org/b`, ['go?to=http://y.org/a,http://y.org/b']],
    [`See [it](${X}a_(1).pdf "Title"), (${X}b) or "${X}c d.pdf". Also ${X}e!`, ['a_(1).pdf', 'b', 'c%20d.pdf', 'e']],
    [`3. **${X}a.pdf**`, ['a.pdf']],
    [`<${X}a>, “${X}b”, '${X}c'`, ['a', 'b', 'c']],
    [`资料：${X}报告.pdf。`, ['%E6%8A%A5%E5%91%8A.pdf']],
    [`{"u":"http:\\/\\/x.org\\/a"}`, ['a']],
    [`Title,${X}get?id=1,12`, ['get?id=1']],
    [`${X}a.pdf,Title,12`, ['a.pdf']],
    [`${X}a\u200bb.pdf`, ['ab.pdf']],
    ['example.org/a.pdf', ['https://example.org/a.pdf']],
    [
      'Get www.example.org or example.org/a.pdf, not notes.md.',
      ['https://www.example.org/', 'https://example.org/a.pdf'],
    ],
    [`#1 ${X}a.pdf`, ['a.pdf']],
    [`${X}get/abc replaces the old report.pdf`, ['get/abc']],
    [`${X}files/abc -> report.pdf`, ['files/abc']],
    [`${X}files/notes on the war.pdf`, ['files/notes%20on%20the%20war.pdf']],
    [`_${X}4.pdf_ and __${X}a_b_.pdf__, ~~${X}c~~`, ['4.pdf', 'a_b_.pdf', 'c']],
    [[`> See <${X}a/very/lo`, '> ng/na', '> me.pdf> for more'], ['a/very/long/name.pdf']],
    [`${X}Bulletin #1.pdf`, ['Bulletin%20%231.pdf']],
    [`${X}No#1.pdf`, ['No%231.pdf']],
    [`${X}wiki/A#/media/File:B.jpg ${X}a.pdf#b.pdf`, ['wiki/A#/media/File:B.jpg', 'a.pdf']],
    [`${X}page # from a.pdf`, ['page']],
    [`${X}a.gz;y.org/b.gz`, ['a.gz', 'https://y.org/b.gz']],
    ['y.org/a.gz;y.org/b.gz', ['https://y.org/a.gz', 'https://y.org/b.gz']],
    [
      ['Hi Bo, the links', `${X}a.pdf, ${X}b`, `${X}c.pdf, ${X}d`],
      ['a.pdf', 'b', 'c.pdf', 'd'],
    ],
    ['report.pdf', []],
    [`# ${X}a`, []],
  ])('%j gives %j', async (line, paths) => expect((await read(line)).paths).toEqual(paths));

  test('that gives no link is named with its number and reason, and the others still go', async () => {
    const lines = [
      'Reading list',
      'ftp://x.org/a',
      `${X}ok`,
      'http//x.org/a',
      `${X}gr\uFFFDe`,
      `${X}${'a'.repeat(33_000)}`,
    ];
    const { paths, problems } = await read(lines);
    expect([paths, problems]).toEqual([
      ['ok'],
      ['2 scheme', '4 notAnAddress', '5 undecodable', '6 tooLong', '1 noLink'],
    ]);
  });

  test('with a broken or commented address names it, also beside a good one', async () => {
    const { paths, problems } = await read([`htp://x.org/a ${X}b`, `${X}c or ftp://x.org/c`, `# ${X}d`, '# A remark']);
    expect([paths, problems]).toEqual([
      ['b', 'c'],
      ['1 notAnAddress', '2 scheme', '3 comment'],
    ]);
  });

  test('may have its checksum before or after it', async () => {
    const { links } = await read([`${MD5}  ${X}a`, `${X}b md5:${MD5}`]);
    expect(links.map(({ checksum }) => checksum.hex)).toEqual([MD5, MD5]);
  });

  test('with a password gives Basic authentication, and shows the password nowhere', async () => {
    const { links, summary } = await read([
      'http://ann:p%40ss@x.org/a',
      'ftp://ann:secret@x.org/',
      'http://ann:se/cret@x.org/',
    ]);
    expect(links).toEqual([{ url: `${X}a`, authorization: `Basic ${btoa('ann:p@ss')}` }]);
    const exported = ['text', 'csv', 'aria2'].map((format) => exportLinks(links, format));
    expect(JSON.stringify([summary.problems, exported])).not.toMatch(/cret|p%40ss|Basic/);
  });
});

describe('ranges', () => {
  test.each([
    ['p[08:10]', ['p08', 'p09', 'p10']],
    ['[0-10:5]', ['0', '5', '10']],
    ['[3-1]', ['3', '2', '1']],
    ['[x-z].pdf', ['x.pdf', 'y.pdf', 'z.pdf']],
    ['{a,b}[1-2]', ['a1', 'a2', 'b1', 'b2']],
    ['list?page=[1-2]&tag[0]=a', ['list?page=1&tag[0]=a', 'list?page=2&tag[0]=a']],
    ['[12345678901234567890-12345678901234567891]', ['12345678901234567890', '12345678901234567891']],
    ['d.nc?t[0:1:99]', ['d.nc?t[0:1:99]']],
    ['a[1][a-Z][1-5:0]', ['a[1][a-Z][1-5:0]']],
  ])('%s gives %j', async (pattern, paths) => expect((await read(X + pattern)).paths).toEqual(paths));

  test('that would make a huge list are refused at once', async () => {
    await expect(read(`${X}${'a'.repeat(4000)}[1-900000]`)).rejects.toMatchObject({ reason: 'listTooLarge' });
  });

  test('can be left as they are', async () => {
    expect(await read(`${X}[1-3]`, undefined, false)).toMatchObject({ paths: ['[1-3]'], summary: { hasRanges: true } });
  });

  test.each([[`${X}[1-1000001]`], [`${X}[1-9999999999]/[1-9999999999]`], [[`${X}a[1-600000]`, `${X}b[1-600000]`]]])(
    'past the limit are refused before any is made: %s',
    async (text) => {
      const list = new ListBuilder();
      await expect(readList({ text: [text].flat().join('\n') }, list, { expand: true })).rejects.toMatchObject({
        reason: 'tooManyLinks',
      });
      expect([list.size, list.hasRanges]).toEqual([0, true]);
    },
  );
});

describe('a file', () => {
  test('for aria2 gives names, checksums and referers, and one link for mirrors', async () => {
    const { links, problems } = await read([
      `${X}a\thttp://mirror.org/a`,
      '  dir=sub',
      '# note',
      '\tout=one.pdf',
      `  checksum=md5=${MD5}`,
      '  split=4',
      `${X}b`,
      ` referer=${X}p#top`,
      `${X}c`,
      ' checksum=adler32=00',
    ]);
    expect(links).toEqual([
      { url: `${X}a`, name: 'sub/one.pdf', mirrors: ['http://mirror.org/a'], checksum: { algorithm: 'md5', hex: MD5 } },
      { url: `${X}b`, referer: `${X}p` },
    ]);
    expect(problems).toEqual(['9 checksum']);
  });

  test.each([',', ';', '\t', '|'])('with %j between its columns is read under its title rows', async (separator) => {
    const rows = [
      ['sep=;'],
      ['My links', '', ''],
      [],
      ['File name', ' URL ', 'MD5', 'Source URL'],
      ['a', `"${X}a,b;c."`, MD5.toUpperCase(), `${X}home`],
      ['', '', ''],
      ['"b\nb"', `${X}b b.pdf`, 'n/a', ''],
      ['c', 'to do', '', ''],
    ];
    for (const name of ['list.csv', undefined]) {
      const { links, problems } = await read(
        rows.map((row) => row.join(separator)),
        name,
      );
      expect(links).toEqual([
        { url: `${X}a,b;c.`, name: 'a', checksum: { algorithm: 'md5', hex: MD5 } },
        { url: `${X}b%20b.pdf`, name: 'b\nb' },
      ]);
      expect(problems).toEqual(['9 noLink']);
    }
  });

  test.each([
    ['no header', [`${X}get?id=1,One`, `${X}get?id=2,Two`], ['get?id=1', 'get?id=2']],
    ['one column', ['URL', `${X}a,b`, `${X}c,d`], ['a,b', 'c,d']],
    ['a header in another language', ['Titel;Adresse', `Eins;${X}1`], ['1']],
    ['a formula', ['Title,URL', `One,"=HYPERLINK(""${X}1"",""One"")"`], ['1']],
    ['a quote left open', ['Title,URL', `"One,${X}1`, `Two,${X}2`], ['1', '2']],
  ])('that is CSV with %s', async (_, lines, paths) => expect((await read(lines, 'a.csv')).paths).toEqual(paths));

  test('of Metalink gives the best mirror and the whole hash', async () => {
    const file = `<file name="d/a.iso"><pieces type="md5"><hash>${'00'.repeat(16)}</hash></pieces><hash type="md5">${MD5}</hash>
      <url priority="1">ftp://x.org/a</url><url priority="3">${X}far</url><url priority="2">${X}near?a&amp;b</url></file>`;
    const { links } = await read(
      `<?xml version="1.0"?><metalink xmlns="urn:ietf:params:xml:ns:metalink">${file}</metalink>`,
      'a.meta4',
    );
    expect(links).toEqual([
      { url: `${X}near?a&b`, name: 'd/a.iso', mirrors: [`${X}far`], checksum: { algorithm: 'md5', hex: MD5 } },
    ]);
  });

  test('that is a sitemap gives its addresses and not its namespace', async () => {
    expect(
      (
        await read(
          `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>\n<![CDATA[${X}a]]></loc></url></urlset>`,
          's.xml',
        )
      ).paths,
    ).toEqual(['a']);
  });

  test('of bookmarks gives links and their text', async () => {
    const { links } = await read(
      `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><DT><A HREF="${X}a?b&amp;c" ICON_URI="${X}i">A &amp; B</A><DT><A HREF="javascript:1">Tool</A><DD>See ${X}b.</DL>`,
      'b.html',
    );
    expect(links).toEqual([{ url: `${X}a?b&c`, text: 'A & B' }, { url: `${X}b` }]);
  });

  test.each([
    ['Nothing here', 'noLinks'],
    ['', 'noLinks'],
    [`%PDF-1.7 ${X}`, 'document'],
    ['\x1f\x8b\x08\0', 'packed'],
    ['h\0t\0t\0p\0', 'notText'],
  ])('with %j is refused as %s', (text, reason) =>
    expect(read(Buffer.from(text, 'latin1'), 'f')).rejects.toMatchObject({ reason, file: 'f' }),
  );
});

describe('any text', () => {
  const PIECES = [
    'http://',
    'x.org/',
    ' ',
    '\n',
    '\t',
    ',',
    ';',
    '"',
    '[',
    ']',
    '(',
    ')',
    '{',
    '}',
    '1-2',
    '<',
    '>',
    'a href=',
    '.pdf',
    '.',
    '?',
    '=',
    '@',
    '#',
    '  out=',
    'url',
    '%',
    '\ud800',
    '<urlset>',
    '<loc>',
  ];
  const texts = fc
    .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'binary', maxLength: 3 })), {
      size: 'large',
      maxLength: 60,
    })
    .map((parts) => parts.join(''));

  test('is read or refused, and never throws otherwise', async () => {
    const check = async (text, name) => {
      const { links = [] } = await read(text, name).catch((error) =>
        error instanceof ListRefused ? {} : Promise.reject(error),
      );
      for (const { url } of links)
        expect(new URL(url)).toMatchObject({ href: url, protocol: expect.stringMatching(/^https?:$/), password: '' });
    };
    await fc.assert(fc.asyncProperty(texts, fc.constantFrom(undefined, 'a.csv'), check), { seed: 5, numRuns: 3000 });
  });

  test('comes back the same from each export', async () => {
    const link = fc.record({
      url: texts.map((text) => `${X}${text}`),
      name: fc.constantFrom(undefined, '=1+1.pdf', 'a, "b".pdf', 'sub/'),
      checksum: fc.constantFrom(undefined, { algorithm: 'sha1', hex: '0f'.repeat(20) }),
      referer: fc.constantFrom(undefined, `${X}p?a,b`),
    });
    const check = async (given, format) => {
      const list = new ListBuilder();
      for (const { url, ...details } of given) list.add(1, url, details);
      const links = list.finish().chunks.flatMap(readChunk);
      fc.pre(links.length > 0);
      const again = await read(exportHeader(format) + exportLinks(links, format), `a.${format}`);
      expect(again.links).toEqual(format === 'text' ? links.map(({ url }) => ({ url })) : links);
    };
    await fc.assert(fc.asyncProperty(fc.array(link), fc.constantFrom('text', 'csv', 'aria2'), check), {
      seed: 6,
      numRuns: 600,
    });
  });
});

test.each([
  [`请下载${X}a.pdf，然后${X}b.pdf`, ['a.pdf', 'b.pdf']],
  [`${X}a.pdf，${X}b.pdf`, ['a.pdf', 'b.pdf']],
  [`资料在${X}a.pdf里面`, ['a.pdf']],
  [`${X}a.pdf—the new one`, ['a.pdf']],
  [`${X}a.pdf\u200e`, ['a.pdf']],
  [`<Ann> here ${X}a.pdf\n<Bob> and <${X}b.pdf>`, ['a.pdf', 'b.pdf']],
  [`name\turl\n"Heroes\t${X}1.jpg\nb\t${X}2.jpg\nsingle 12"\t${X}3.jpg`, ['1.jpg', '2.jpg', '3.jpg']],
  [`See ${X}Annual Report 2020.pdf for details`, ['Annual%20Report%202020.pdf']],
  [`${X}Bulletin #1.pdf (2 MB)`, ['Bulletin%20%231.pdf']],
  [`[a](${X}my\\_file.pdf)`, ['my_file.pdf']],
  [`[img]${X}g.jpg[/img]`, ['g.jpg']],
  [`a.pdf (${X}1),b.pdf (${X}2)`, ['1', '2']],
  [`${X}a?x=1\\u0026y=2`, ['a?x=1&y=2']],
])('%s gives %s', async (text, paths) => expect((await read(text)).paths).toEqual(paths));

test('commas in the paths of a .csv with one column stay', async () => {
  const paths = ['w_300,h_200/1.jpg', 'w_300,h_200/2.jpg'];
  expect(
    (
      await read(
        paths.map((path) => X + path),
        'a.csv',
      )
    ).paths,
  ).toEqual(paths);
});

const HEX = 'ab'.repeat(32);
test.each([
  [`a.zip ${X}a.zip ${HEX}`, HEX],
  [`${X}a.zip (sha256: ${HEX})`, HEX],
  [`[{"url":"${X}a.zip","name":"b.zip","sha256":"${HEX}"}]`, HEX],
  [`| url | sha256 |\n|---|---|\n| ${X}a.zip | \`${HEX}\` |`, HEX],
  [`url,blake3\n${X}a.zip,${HEX}`, undefined],
  [`${X}a.zip at commit ${HEX.slice(0, 40)}`, undefined],
])('the checksum in %s is %s', async (text, hex) =>
  expect((await read(text)).links.map(({ checksum }) => checksum?.hex)).toEqual([hex]),
);

test("a saved page goes by its first base, and is read on after an icon's empty title", async () => {
  const page = `<!doctype html><base href="${X}one/"><base href="${X}two/"><svg><title/></svg><a href="a.pdf">A</a>`;
  expect((await read(page, 'page.html')).paths).toEqual(['one/a.pdf']);
});
