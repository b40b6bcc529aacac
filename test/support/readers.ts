// Each reader of text from outside, with pieces that its input is made of. `№` is a number that counts up.
import { copyPage } from '../../src/core/copy/copier';
import { Part } from '../../src/core/copy/part';
import { readSheet } from '../../src/core/copy/sheet';
import { Skeleton } from '../../src/core/copy/skeleton';
import { isAllowed, parseRobots } from '../../src/core/http/robots';
import { ListRefused } from '../../src/core/lists/list';
import { readPage } from '../../src/core/page/parse';
import { read } from './read-list';
import { visit } from './visit';

const X = 'http://x/';
const HTML = [
  ...'<div>|</div>|<p>|<nav>|<li>|<table>|<td>|<b>|</a>|<svg>|<title/>|<form>|<!-- a -->|<!--|Words |&amp;|<h1>'.split(
    '|',
  ),
  '<a href=p№.html>',
  '<a href=/view/№><img src=t_№_1305629132855960_44094123_n.jpg></a>',
  '<a href=f№.pdf download>PDF</a>',
  '<a href=?page=№>№</a>',
  '<img srcset="a№.png 1w, b.png 2w" data-src=c.png>',
  '<source srcset=s№.png>',
  '<iframe src=i№></iframe>',
  '<input type=hidden name=n№>',
  '<meta name=citation_author content=A№>',
  '<link rel=item href=r№.csv>',
  '<style>.c№{background:url(u№.png);font-family:f№}@font-face{font-family:f№;src:url(f№.woff)}</style>',
  '<span class=c№>',
];
const XML = [
  '<rss>',
  '<urlset>',
  '<ListBucketResult>',
  '<item>',
  '</item>',
  '<a>',
  '</b>',
  `<url><loc>${X}№</loc></url>`,
  `<enclosure url="${X}№.mp3"/>`,
  '<Contents><Key>№</Key></Contents>',
  '<![CDATA[',
  '<title>№</title>',
];
const LINES = [
  `${X}№.pdf`,
  'x.org/№',
  '10.1000/№',
  '\n',
  '\t',
  ',',
  ';',
  ' ',
  '"',
  '(',
  ')',
  '[a](',
  '<',
  '_',
  '。',
  'URL,Name\n',
  '  out=№\n',
  'ab'.repeat(32),
  '@misc{a№,',
  'TY  - JOUR\n',
  'me:pw@',
];

const served =
  (choices, type = 'text/html') =>
  (text) =>
    visit('/a/', text, { choices, piece: 1e6, headers: { 'content-type': type } });
const unlessRefused = (error) => error instanceof ListRefused || Promise.reject(error);

export const READERS = {
  ...Object.fromEntries(
    [undefined, 'listed', 'linked', 'pictures', 'site'].map((take) => [
      `a page for ${take ?? 'links'}`,
      { pieces: HTML, read: served({ take }) },
    ]),
  ),
  'the copier': {
    pieces: HTML,
    read: (text) =>
      copyPage(new Skeleton(readPage(Buffer.from(text), { url: X, headers: {} })), {
        holder: { url: X, policy: '' },
        fetchedAt: 0,
        lookUp: async (url) => new Part(url, 'image/png', Buffer.from('a')),
      }),
  },
  'a served list': { pieces: XML, read: (text) => served({ take: 'listed' }, 'text/xml')(`<?xml?>${text}`) },
  'a pasted list': { pieces: LINES, read: (text) => read(text).catch(unlessRefused) },
  'a table': { pieces: LINES, read: (text) => read(text, 'a.csv').catch(unlessRefused) },
  'a saved page': { pieces: HTML, read: (text) => read(`<html>${text}`).catch(unlessRefused) },
  'a sheet': {
    pieces: [
      'a{',
      '}',
      '.b№',
      ',',
      'url(№.png)',
      '(',
      '"',
      '/*',
      '@import "№";',
      '@font-face{src:',
      '@media{',
      ';',
      'font:',
    ],
    read: async (text) => readSheet(text),
  },
  'robots.txt': {
    pieces: ['User-agent: *\n', 'Disallow: /', 'Allow: /a№', '*', '*a', '$', '\n', '#'],
    read: async (text) => isAllowed(parseRobots(text).rules, X + 'a'.repeat(100)),
  },
};
