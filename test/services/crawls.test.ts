import { expect, test } from 'vitest';
import { largestOffer } from '../../src/core/page/pictures';
import { fileAt, run } from '../support/worker';

const X = 'https://x.org/';
const crawl = (served, options) => run(`${X}start`, (url) => served[url.replace(X, '')], options);
const typed = (type) => ({ type, body: fileAt(type) });
const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">Link</a>`).join('');

test('linked files are kept by what they turn out to be, from content and not from menus', async () => {
  const { files, asked } = await crawl(
    {
      start: `<nav>${links('about')}</nav>${links('a.pdf', 'a.zip', '//cdn.org/b.pdf', '//y.org/page', 'logout', 'get?id=1', 'get?id=2', 'one')}`,
      logout: { to: `${X}start` },
      'get?id=1': typed('application/pdf'),
      'get?id=2': typed('image/png'),
      one: links('c.pdf', 'two.html', 'view/3'),
      'view/3': '<iframe src="/d.pdf"></iframe>',
    },
    { take: 'linked', levels: 1, extensions: ['pdf'] },
  );
  expect(files).toEqual(['a.pdf', 'b.pdf', 'c.pdf', 'd.pdf', 'get.pdf']);
  expect(asked.filter((url) => /about|zip|y.org|two/.test(url))).toEqual([]);
});

test.each([
  '<link rel=next href=start?page=2>',
  '<nav><a href=start?page=2>Older posts</a></nav>',
  '<a href=start?page=2>Nächste Seite »</a>',
  '<a href=start?page=2>下一页</a>',
  '<li class=pager-next><a href=start?page=2><i></i></a></li>',
  '<a href=start?page=2>→</a>',
  '<a href=start?page=2>« Previous Entries</a>',
  '<a href=start?page=2>Next\n20 ❯</a>',
  '<iframe src=start?page=2></iframe>',
  '<b>1</b> <a href=start?page=2>2</a>',
])('%s is the next page, which is no level', async (next) => {
  const served = {
    start: next + links('a.pdf', 'other.html'),
    'start?page=2': links('b.pdf'),
    'other.html': links('no.pdf'),
  };
  expect((await crawl(served, { take: 'linked', levels: 0 })).files).toEqual(['a.pdf', 'b.pdf']);
});

test.each(['index_1.html', 'page2.html', 'page/2/', '?p=2'])(
  'a number that leads from index.html to %s is a page of the same list',
  async (second) => {
    const served = {
      [`${X}a/index.html`]: `<a href="${second}">2</a>`,
      [new URL(second, `${X}a/index.html`).href]: links('/b.pdf'),
    };
    expect((await run(`${X}a/index.html`, served, { take: 'linked', levels: 0 })).asked).toContain(`${X}b.pdf`);
  },
);

const thumbs = (href, ...numbers) =>
  numbers.map((nth) => `<a href="${href.replace('N', nth)}"><img src="thumb/${nth}.jpg"></a>`).join('');
const LOGO = '<a href="/"><img src="top.png" width=900></a><img src="icons/rss.png">';

test.each([
  ['a link around its picture', '<a href=/big/N.jpg><img src=/m/N.jpg></a>'],
  ['a link that says so', `<img src=/m/N.jpg width=600>${thumbs('/view/N', 7, 8, 9)}<a href=/big/N.jpg>Full size</a>`],
  ['a picture that leads to the next', '<a href=/view/9><img src=/m/N-640x480.jpg data-zoom=/big/N.jpg></a>'],
  ['its one picture beside a strip of others', `<img src=/big/N.jpg>${thumbs('/view/N', 7, 8, 9)}`],
  [
    'its size, and not by an advertisement',
    '<img src=/author.jpg><img src=/big/N.jpg><footer><a href=/app/v2>Download</a></footer>',
  ],
  ['a tag alone', '<meta property=og:image content=/big/N.jpg>'],
])("a viewer's original is found by %s", async (_, viewer) => {
  const serve = (url) =>
    url.endsWith('start')
      ? LOGO + thumbs('/view/N', 1, 2, 3)
      : /view/.test(url)
        ? LOGO + viewer.replaceAll('N', url.at(-1))
        : undefined;
  const { asked, files } = await run(`${X}start`, serve, { take: 'pictures' });
  expect([files, asked.filter((url) => url.includes('.jpg'))]).toEqual([
    ['1.jpg', '2.jpg', '3.jpg'],
    [1, 2, 3].map((nth) => `${X}big/${nth}.jpg`),
  ]);
});

test('a viewer leads on to its own larger size, and not to the next picture', async () => {
  const serve = (url) => {
    const [, nth, larger] = /(\d)(_medium)?\.html/.exec(url) ?? [];
    if (!nth) return url.endsWith('start') ? thumbs('/N.html', 1, 2, 3) : undefined;
    return larger
      ? `<a href=/9_large.html><img src=/${nth}_medium.jpg></a>`
      : `<a href=/${nth}_medium.html>medium</a><img src=/${nth}_small.jpg>`;
  };
  const { files } = await run(`${X}start`, serve, { take: 'pictures' });
  expect(files).toEqual(['1_medium.jpg', '2_medium.jpg', '3_medium.jpg']);
});

test('albums inside an album get folders, and a viewer without a picture is named', async () => {
  const served = {
    start: thumbs('/album/N', 1, 2),
    'album/1': `<title>Sea</title>${thumbs('/N.jpg', 1, 2, 3)}`,
    'album/2': '<p>Gone',
  };
  expect(await crawl(served, { take: 'pictures' })).toMatchObject({
    files: ['Sea/1.jpg', 'Sea/2.jpg', 'Sea/3.jpg'],
    failures: ['noPicture'],
  });
});

test("a wiki's page about a file leads to that file, and an error page to none", async () => {
  const served = {
    [`${X}File:A.jpg`]: links('//up.org/thumb/600px-A.jpg', '//up.org/A.jpg'),
    [`${X}b.jpg`]: '<a href=sad.jpg>Download</a><img src=sad.jpg>',
  };
  expect(await run(`${X}File:A.jpg ${X}b.jpg`, served)).toMatchObject({ files: ['A.jpg'], failures: ['page'] });
});

test.each([
  [{ src: 'a-thumb.jpg', 'data-whatever': 'a.jpg' }, 'a.jpg'],
  [{ src: 'a.jpg', 'data-thumb': 'a_s.jpg' }, 'a.jpg'],
  [{ src: 'a.jpg', srcset: 'a-300x200.jpg 300w, a-1024x683.jpg 1024w' }, 'a.jpg'],
  [{ src: 'b.jpg', srcset: 'b.jpg 600w, c.jpg 2000w' }, 'c.jpg'],
  [{ src: 'b.jpg', srcset: 'c.jpg 800w', 'data-full': '/i/7.jpg' }, '/i/7.jpg'],
  [{ src: 'spacer.gif', 'data-src': '/image/7' }, '/image/7'],
])('of %j the largest is %s', (attributes, largest) => expect(largestOffer(attributes)).toBe(largest));

const NAMES = ['banner-peak', 'loading-dock', 'red-arrows'];
test.each([
  ['thumbnails', (name) => `<a href=${name}.jpg><img src=t/${name}.jpg></a>`],
  ['backgrounds', (name) => `<a href=${name}.jpg><div style="background-image:url(t/${name}.jpg)"></div></a>`],
  ['a lightbox', (name) => `<a href=# data-full=${name}.jpg><img src=t/${name}.jpg></a>`],
  [
    'large pictures beside links to other posts',
    (name) => `<img src=${name}.jpg width=900><a href=/p-${name}><img src=t/${name}.jpg></a>`,
  ],
])('a gallery of %s gives its pictures', async (_, one) => {
  const { asked } = await crawl(
    { start: `<div id=menu><main><div class="content sidebar">${NAMES.map(one).join('')}` },
    { take: 'pictures' },
  );
  expect(asked.filter((url) => url.endsWith('.jpg'))).toEqual(NAMES.map((name) => `${X}${name}.jpg`));
});

test('a document is no action for its title, and what is one is counted', async () => {
  const start =
    '<a href="a.pdf?v=2">Remove and replace the pump</a><a href=get?dir=x&id=2>Cancel culture and the press</a><a href=get?id=3>Delete</a>';
  expect((await crawl({ start }, { take: 'linked' })).batch.tally).toMatchObject({ saved: 2, leftOut: 1 });
});

test("a site's frames and a wiki's pages about files are followed", async () => {
  const served = {
    start: '<frameset><frame src=menu.html></frameset>',
    'menu.html': links('./File:A.jpg'),
    'File:A.jpg': `<title>A</title>${links('A.jpg')}`,
  };
  expect((await crawl(served, { take: 'site' })).files).toEqual(
    ['A.jpg', 'File_A.jpg.html', 'menu.html', 'start.html'].map((name) => `x.org/${name}`),
  );
});

test('an article that cites a dataset is copied, under its own title', async () => {
  const data = JSON.stringify([
    { '@type': 'NewsArticle' },
    { '@type': 'Dataset', distribution: { contentUrl: 'a.csv' } },
  ]);
  const start = `<title>News</title><script type=application/ld+json>${data}</script><svg><title>Search</title></svg>`;
  expect((await crawl({ start })).files).toEqual(['News.html']);
});

test("a blog's feed gives its posts, and not their writers' portraits", async () => {
  const start = `<?xml version="1.0"?><rss><item><link>${X}post</link><media:content medium="image" url="${X}avatar/1.jpg"/></item></rss>`;
  expect((await crawl({ start, post: '<title>Post</title>' }, { take: 'listed' })).files).toEqual(['Post.html']);
});
