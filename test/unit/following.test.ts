import { describe, expect, test } from 'vitest';
import { withoutSecrets } from '../../src/core/archive/mhtml';
import { follow, listingIn } from '../../src/core/http/follow';
import { PageReader } from '../../src/core/http/page-reader';
import { levelOf, treeKey, treeLinks } from '../../src/core/links/listing';

/** A page that arrives in pieces of five bytes. */
function page(html, url = 'http://x/a/b') {
  const reply = { url, headers: {} };
  const reader = new PageReader(reply, true);
  const bytes = Buffer.from(html);
  for (let at = 0; at < bytes.length; at += 5) reader.write(bytes.subarray(at, at + 5));
  return { reader, reply };
}

test.each([
  ['<META content="/p?a=1&amp;b=ü" NAME=Citation_PDF_URL>', 'http://x/p?a=1&b=%C3%BC'],
  ['<base href="/c/"><link rel="alternate" type="application/pdf" href="p.pdf">', 'http://x/c/p.pdf'],
  ['<link rel=alternate type=application/pdf href=/2><meta name=citation_pdf_url content=/1>', 'http://x/1'],
  [`<meta http-equiv="Refresh" content="0; URL='next'">`, 'http://x/a/next'],
  ['<meta http-equiv=refresh content="900; url=/expired">', undefined],
  ['<meta http-equiv=refresh content="0; url=/logout">', undefined],
  ['<meta http-equiv=refresh content="0; url=b">', undefined],
  ['<noscript><meta http-equiv=refresh content="0; url=/no-scripts"></noscript>', undefined],
  [
    '<!-- <meta name=citation_pdf_url content=/1> --><script>"<meta name=citation_pdf_url content=/1>"</script>',
    undefined,
  ],
  ['<meta name=citation_pdf_url content="javascript:1"><meta property=og:image content=/small.jpg>', undefined],
])('%s leads to %s', (html, to) => {
  const { reader, reply } = page(html);
  expect(follow(reader, [], reply)?.to).toBe(to);
});

test.each([
  ['text/html; charset=iso-8859-1', '', 'latin1'],
  ['text/html', '<meta charset=iso-8859-1>', 'latin1'],
  ['text/html', '<meta http-equiv=Content-Type content="text/html; charset=windows-1252">', 'latin1'],
  ['text/html; charset=utf-8', '<meta charset=iso-8859-1>', 'utf8'],
  ['text/html; charset=nonsense', '', 'utf8'],
  ['text/html; charset=iso-2022-kr', '', 'utf8'],
  ['text/html', '\uFEFF', 'utf16le'],
])('a page served as %s that opens with "%s" is read as %s', (type, opening, encoding) => {
  const reader = new PageReader({ url: 'http://x/', headers: { 'content-type': type } }, true);
  reader.write(Buffer.from(`${opening}<a href="größe.pdf">`, encoding));
  expect(reader.links).toEqual(['http://x/gr%C3%B6%C3%9Fe.pdf']);
});

test('a file that led back to its page is not followed again', () => {
  const { reader, reply } = page('<meta name=citation_pdf_url content=/p>');
  expect(follow(reader, [reply, { url: 'http://x/p' }], reply)).toBeUndefined();
});

describe('a listing', () => {
  const entries = (links, url, title = '') => {
    const { reader, reply } = page(
      `<title>${title}</title>${links.map((link) => `<a href="${link}">x</a>`).join('')}`,
      url,
    );
    return listingIn(reader, reply)?.map((entry) => entry.replace('http://x/pub/', ''));
  };

  test('has only what lies below it, without sort and parent links', () => {
    const links = [
      '?C=N;O=D',
      '../',
      '/',
      './',
      'index.html',
      'a.pdf#p',
      'sub/?C=N&O=A',
      '/pub/deep/b',
      '/public/c',
      'http://y/pub/d',
      '%2e%2e/e',
      'logout',
    ];
    expect(entries(links, 'http://x/pub/')).toEqual(['a.pdf', 'sub/', 'deep/b']);
  });

  test('may lack its slash, or be an index page; a page among others is none', () => {
    expect([
      entries(['/pub/a'], 'http://x/pub'),
      entries(['a'], 'http://x/pub/index.php'),
      entries(['a'], 'http://x/pub/read-me.html'),
    ]).toEqual([['a'], ['a'], undefined]);
    expect(entries(['../'], 'http://x/pub/', 'Index of /pub')).toEqual([]);
  });

  test('names its links by address, stays under where it began, and lends no cookies that it did not have', () => {
    const parent = { url: 'http://x/pub/a%20b/', root: 'http://x/pub/' };
    const links = treeLinks(parent, { url: parent.url, hadCookies: false }, [
      'http://x/pub/a%20b/c%2Fd.pdf',
      'http://x/pub/a%20b/e/',
      'http://x/other/f',
    ]);
    expect(links.map((link) => [link.name, levelOf(link), link.page.sandboxed])).toEqual([
      ['pub/a b/c_d.pdf', 1, true],
      ['pub/a b/e/', 2, true],
    ]);
    expect(treeKey('http://x/%7Ea/b/')).toBe(treeKey('http://x/~a/b'));
  });
});

test('a secret is found in MHTML even where a line breaks inside it', () => {
  const html = '<input value=3D"hun=\r\nter2" ty=\r\npe=3D"password"><input type=3D"text" value=3D"caf=C3=A9">'.repeat(
    3,
  );
  const clean = withoutSecrets(
    `Content-Type: multipart/related; boundary="B"\r\n\r\n--B\r\nContent-Type: text/html\r\n\r\n${html}\r\n--B--`,
  );
  expect(clean.replaceAll('=\r\n', '')).toContain(
    '<input type=3D"password"><input type=3D"text" value=3D"caf=C3=A9">'.repeat(3),
  );
  expect(clean.split('\r\n').filter((line) => line.length > 76 || /=.?=$/.test(line))).toEqual([]);
});

test.each([
  ['Index of /pub', ['index.json', 'default.jpg', 'sub/?view=2'], ['index.json', 'default.jpg', 'sub/']],
  ['Data', ['get/?id=1', 'get/?id=2', 'sub/?C=N'], ['get/?id=1', 'get/?id=2', 'sub/']],
  ['Data', ['remove.rs', 'delete/a.pdf', 'delete.php', 'a.pdf?action=delete'], ['remove.rs', 'delete/a.pdf']],
])('no file of a listing is dropped: %s with %j', (title, links, entries) => {
  const { reader, reply } = page(
    `<title>${title}</title>${links.map((link) => `<a href="${link}">a</a>`).join('')}`,
    'http://x/pub/',
  );
  expect(listingIn(reader, reply)).toEqual(entries.map((entry) => `http://x/pub/${entry}`));
});
