import { writeXlsx } from 'hucre/xlsx';
import { describe, expect, test } from 'vitest';
import { ListBuilder, readChunk } from '../../src/core/lists/list';
import { proxyOf } from '../../src/core/lists/papers';
import { readList } from '../../src/core/lists/read';
import { fileBehind } from '../../src/core/lists/site-rules';
import { read as readFile } from '../support/read-list';

async function read(source) {
  const list = new ListBuilder(false);
  await readList(typeof source === 'string' ? { text: source } : source, list, { expand: true });
  const { chunks, summary } = list.finish();
  const links = chunks.flatMap(readChunk);
  return {
    links,
    urls: links.map(({ url }) => url),
    problems: summary.problems.map(({ line, text, reason }) => `${line} ${text} ${reason}`),
  };
}

test.each([
  ['https://arxiv.org/abs/2301.00001v2?context=cs', 'https://arxiv.org/pdf/2301.00001v2'],
  ['https://arxiv.org/abs/hep-th/9901001', 'https://arxiv.org/pdf/hep-th/9901001'],
  [
    'https://www.dropbox.com/scl/fi/k/a.zip?rlkey=a%2Fb&dl=0&st=1',
    'https://www.dropbox.com/scl/fi/k/a.zip?rlkey=a%2Fb&st=1&dl=1',
  ],
  ['https://github.com/o/r/blob/main/blob/a.csv?plain=1', 'https://github.com/o/r/raw/main/blob/a.csv'],
  [
    'https://drive.google.com/file/d/1a_B/view?usp=sharing&resourcekey=0-k',
    'https://drive.google.com/uc?resourcekey=0-k&export=download&id=1a_B',
  ],
  [
    'https://uni.edu/moodle/mod/resource/view.php?id=7&forceview=1',
    'https://uni.edu/moodle/mod/resource/view.php?id=7&redirect=1',
  ],
  [
    'https://lms.edu/courses/1/files/2?verifier=v&wrap=1',
    'https://lms.edu/courses/1/files/2/download?verifier=v&download_frd=1',
  ],
  [
    'https://lms.edu/courses/1/files/folder/Week%201?preview=2',
    'https://lms.edu/courses/1/files/2/download?download_frd=1',
  ],
  ['https://lms.edu/courses/1/files/2/download', undefined],
  ['https://github.com/o/r/tree/main/blob', undefined],
  ['https://notarxiv.org/abs/2301.00001', undefined],
  ['https://example.org/files/2', undefined],
])('the file behind %s is %s', (link, file) => expect(fileBehind(link)).toBe(file));

const SICI = '10.1002/(SICI)1097-4571(199806)49:8<693::AID-ASI4>3.0.CO;2-#';
const SICI_ADDRESS = 'https://doi.org/10.1002/(SICI)1097-4571(199806)49:8%3C693::AID-ASI4%3E3.0.CO;2-%23';

test.each([
  [SICI, [SICI_ADDRESS]],
  [`doi: ${SICI}`, [SICI_ADDRESS]],
  [`http://dx.doi.org/${SICI}`, [SICI_ADDRESS]],
  [SICI_ADDRESS, [SICI_ADDRESS]],
  ['10.1007/978-3\\_4', ['https://doi.org/10.1007/978-3_4']],
  [
    'Smith (2020), Nature (doi:10.1000/a(1)b). <https://doi.org/10.1000/c>',
    ['https://doi.org/10.1000/a(1)b', 'https://doi.org/10.1000/c'],
  ],
  [
    '[It](https://doi.org/10.1000/a), arXiv:2301.00001v2.',
    ['https://doi.org/10.1000/a', 'https://arxiv.org/abs/2301.00001v2'],
  ],
  ['10.1000/a,10.1000/b', ['https://doi.org/10.1000/a', 'https://doi.org/10.1000/b']],
  ['https://journal.org/doi/pdf/10.1000/a', ['https://journal.org/doi/pdf/10.1000/a']],
  [
    'https://proxy.uni.edu/login?url=https://doi.org/10.1000/a',
    ['https://proxy.uni.edu/login?url=https://doi.org/10.1000/a'],
  ],
])('%s gives %j', async (line, urls) => expect((await read(line)).urls).toEqual(urls));

describe('one entry gives one link: its file, else its arXiv id, else its DOI, else its URL', () => {
  const URLS = [
    'http://x.org/a_b.pdf',
    'https://arxiv.org/abs/2301.00001',
    'https://doi.org/10.1000/a_b',
    'http://x.org/page',
  ];
  const FIRST = { author: 'Müller', year: '2020', text: 'The DNA & us' };

  test('in BibTeX', async () => {
    const { links, urls, problems } = await read(String.raw`% Exported
      @string{j = "J"}
      @article{one, author = {M{\"u}ller, J. and Berg, A.}, Title = {The {DNA} \& us}, year = 2020, journal = j,
        url = {http://x.org/a\_b.pdf}, doi = {10.1000/x}}
      @misc{two, eprint = {2301.00001}, archivePrefix = {arXiv}, doi = {10.1000/y}}
      @book{broken, title = {Never closed}
      @book{three, doi = {10.1000/a\_b}, url = {http://x.org/other}}
      @misc{four, howpublished = {\url{http://x.org/page}}}
      @book{none, title = {On paper}}`);
    expect([urls, links[0]]).toMatchObject([URLS, FIRST]);
    expect(problems).toEqual([expect.stringMatching(/^6 .*brokenEntry/), '9 none entryWithoutLink']);
  });

  test('in RIS', async () => {
    const entries = [
      `AU  - Müller, J.\nTI  - The DNA & us\nPY  - 2020///\nL1  - ${URLS[0]}\nDO  - 10.1000/x`,
      'DO  - 10.48550/arXiv.2301.00001',
      'L1  - file:///a.pdf\nDO  - 10.1000/a_b\nUR  - http://x.org/other',
      `UR  - ${URLS[3]}`,
      'TI  - On paper',
    ];
    const { links, urls, problems } = await read(entries.map((entry) => `TY  - JOUR\n${entry}\nER  - \n`).join('\n'));
    expect([urls, links[0], problems]).toMatchObject([URLS, FIRST, ['23 On paper entryWithoutLink']]);
  });

  test("in Zotero's CSV", async () => {
    const rows = [
      ['Key', 'Publication Year', 'Author', 'Title', 'DOI', 'Url', 'Extra'],
      ['K', '2020', 'Müller, J.; Berg, A.', 'The DNA & us', '10.1000/x', URLS[0], ''],
      ['K', '', '', '', '', '', 'arXiv:2301.00001 [cs]'],
      ['K', '', '', '', '10.1000/a_b', 'http://x.org/other', ''],
      ['K', '', '', '', '', URLS[3], ''],
      ['K', '', '', 'On paper', '', '', ''],
    ];
    const { links, urls, problems } = await read({
      text: rows.map((row) => `"${row.join('","')}"`).join('\n'),
      fileName: 'a.csv',
    });
    expect([urls, links[0], problems]).toMatchObject([URLS, FIRST, ['6 On paper entryWithoutLink']]);
  });
});

test("a workbook gives every sheet's links, those behind a cell's text too", async () => {
  const cells = new Map([
    ['2,1', { value: 'Download', type: 'string', hyperlink: { target: 'http://x.org/hidden' } }],
    ['3,1', { value: 'Get', type: 'formula', formula: 'HYPERLINK("http://x.org/formula","Get")' }],
  ]);
  const sheets = [
    { name: 'A', cells, rows: [['Report'], ['Name', 'Link'], ['one', 'Download'], ['two', 'Get']] },
    { name: 'B', rows: [[7, 'http://x.org/plain']] },
  ];
  const bytes = await writeXlsx({ sheets });
  const { links } = await readFile(bytes, 'a.xlsx');
  expect(links).toEqual([
    { url: 'http://x.org/hidden', name: 'one', text: 'Download' },
    { url: 'http://x.org/formula', name: 'two' },
    { url: 'http://x.org/plain' },
  ]);
});

test("a library's proxy is known by its name", () => {
  const hosts = [
    'www-jstor-org.ezproxy.lib.uni.edu',
    'doi-org.uni.idm.oclc.org',
    'link.proxy.library.uni.ac.uk',
    'proxy.golang.org',
  ];
  expect(hosts.map(proxyOf)).toEqual([
    '*.ezproxy.lib.uni.edu',
    '*.uni.idm.oclc.org',
    '*.proxy.library.uni.ac.uk',
    undefined,
  ]);
});

test.each(['\u00a0\u00a0-\u00a0', '  – ', ' - '])('RIS tags that end in %j are read', async (dash) => {
  const { links } = await read(['TY', 'JOUR\nTI', 'On snails\nDO', '10.1000/ab\nER', ''].join(dash));
  expect(links).toMatchObject([{ url: 'https://doi.org/10.1000/ab', text: 'On snails' }]);
});
