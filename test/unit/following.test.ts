import { expect, test } from 'vitest';
import { fileBehind } from '../../src/core/lists/site-rules';
import { readPage } from '../../src/core/page/parse';
import { visit } from '../support/visit';

const LONG = `<p>${'Words. '.repeat(200)}`;
const PAPER = '<meta name=citation_title content=Moss>';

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
])('%s leads to %s', async (html, to) => expect((await visit('/a/b', html)).answer.to).toBe(to));

test.each([
  ['/7', '<meta name="eprints.document_url" content="/7/1/a.pdf">', 'http://x/7/1/a.pdf'],
  ['/7', '<embed type=application/pdf src=/get/7>', 'http://x/get/7'],
  ['/7', '<frameset><frame src=/get/7></frameset>', 'http://x/get/7'],
  ['/7', '<object data=/a.pdf><embed src=/a.pdf></object><iframe hidden src=/t.pdf></iframe>', 'http://x/a.pdf'],
  ['/7', 'Read it<iframe src="/pdfjs/viewer.html?file=%2Fget%2F7"></iframe>', 'http://x/get/7'],
  ['/7', '<a href=/>Home</a><a download href=/get/7>Download</a>', 'http://x/get/7'],
  ['/2018/a.pdf', `${LONG}<iframe src=/give></iframe><iframe src=/2018if_/a.pdf></iframe>`, 'http://x/2018if_/a.pdf'],
  ['/j/article/view/5/9', '<p>A viewer', 'http://x/j/article/download/5/9'],
  ['/doi/pdf/10.1/a', '<p>A viewer', 'http://x/doi/pdfdirect/10.1/a'],
  ['https://drive.google.com/open?id=ID', '<p>A viewer', 'https://drive.google.com/uc?export=download&id=ID'],
  [
    'https://drive.google.com/uc?id=ID',
    '<form action="https://drive.usercontent.google.com/download" method=get><input type=submit><input type=hidden name=id value=ID><input type=hidden name=confirm value=t></form>',
    'https://drive.usercontent.google.com/download?id=ID&confirm=t',
  ],
  ['https://drive.google.com/uc?id=ID', '<p>You need access', 'page'],
  ['/a.pdf', '<form action=/download><input name=code></form>', 'page'],
  ['/a.zip', '<p>Not here. <a download href=/brochure.pdf>Brochure</a>', 'page'],
  ['/a.pdf', `<meta http-equiv=refresh content="0; url=/a.pdf?pass=1"><p>Checking your browser`, 'challenged'],
  ['/7', '<a download href=/a.pdf>A</a><a download href=/b.pdf>B</a>', 'delivered'],
  ['/7', `${LONG}<a download href=/a.pdf>A</a><iframe src=/b.pdf></iframe>`, 'delivered'],
  ['/7', '<h1>My talk</h1><iframe src=http://videos/embed/1></iframe>', 'delivered'],
  ['/article/view/2020/05', LONG, 'delivered'],
  ['/7', PAPER, 'noPdf'],
  [['https://doi.org/10.1/a', '/7'], `${PAPER}<input type=password>`, 'noPdf'],
])('%s with %s gives %s', async (way, html, outcome) => expect((await visit(way, html)).outcome).toBe(outcome));

test.each([{ choices: { keepPages: true } }, { asIs: true }])("a paper's page is saved with %j", async (more) => {
  expect((await visit('/7', PAPER, more)).outcome).toBe('delivered');
});

test('a file that led back to its page is not followed again', async () => {
  const redirects = [{ url: 'http://x/a', named: 'file' }, { url: 'http://x/p' }];
  expect((await visit('/a', '<meta name=citation_pdf_url content=/p>', { redirects })).outcome).toBe('noPdf');
});

test.each([
  [
    'https://docs.google.com/document/d/ID/edit?usp=sharing',
    'https://docs.google.com/document/d/ID/export?format=docx',
  ],
  [
    'https://docs.google.com/spreadsheets/u/1/d/ID/htmlview',
    'https://docs.google.com/spreadsheets/u/1/d/ID/export?format=xlsx',
  ],
  ['https://docs.google.com/presentation/d/ID', 'https://docs.google.com/presentation/d/ID/export?format=pptx'],
  ['https://docs.google.com/spreadsheets/d/ID/export?format=csv', undefined],
  ['https://docs.google.com/document/d/e/ID/pub', undefined],
  ['https://agu.onlinelibrary.wiley.com/doi/epdf/10.1/a', 'https://agu.onlinelibrary.wiley.com/doi/pdfdirect/10.1/a'],
  ['https://pubs.example.org/doi/pdf/10.1/a', undefined],
  ['https://x.org/courses/1/files/777/download?preview=1', undefined],
  ['https://x.org/courses/1/files/folder/a?preview=777', 'https://x.org/courses/1/files/777/download?download_frd=1'],
])('%s is asked for as %s', (link, file) => expect(fileBehind(link)).toBe(file));

test.each([
  ['text/html; charset=iso-8859-1', '', 'latin1'],
  ['text/html', '<meta charset=iso-8859-1>', 'latin1'],
  ['text/html', '<meta http-equiv=Content-Type content="text/html; charset=windows-1252">', 'latin1'],
  ['text/html; charset=utf-8', '<meta charset=iso-8859-1>', 'utf8'],
  ['text/html; charset=nonsense', '', 'utf8'],
  ['text/html; charset=iso-2022-kr', '', 'utf8'],
  ['text/html', '\uFEFF', 'utf16le'],
])('a page served as %s that opens with "%s" is read as %s', (type, opening, encoding) => {
  const page = readPage(Buffer.from(`${opening}<a href="größe.pdf">`, encoding), {
    url: 'http://x/',
    headers: { 'content-type': type },
  });
  expect(page.sightings.map(({ url }) => url)).toEqual(['http://x/gr%C3%B6%C3%9Fe.pdf']);
});

test('a page is read to its end however deep its tags nest', async () => {
  const html = `${'<div>'.repeat(5000)}<meta name=citation_pdf_url content=/p>`;
  expect((await visit('/a', html, { piece: 65_536 })).outcome).toBe('http://x/p');
});
