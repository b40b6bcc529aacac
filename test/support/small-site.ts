// A site with one of each thing that its copy must keep, and a look at that copy in any browser.
import { readFileSync } from 'node:fs';

const svg = (width, more = '') => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="40">${more}</svg>`;
const FONT = '/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf';

/** A second of silence. */
function wave() {
  const bytes = Buffer.alloc(8044, 128);
  bytes.write(
    'RIFF\x64\x1f\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x40\x1f\0\0',
    'latin1',
  );
  return bytes;
}

const HEAD = '<!doctype html><link rel=stylesheet href=/s.css><script>document.title = "A script ran"</script>';
const PAGES = {
  '/docs/': `<title>Start</title><h1>Start</h1><img src=/7.svg><audio src=/talk.wav></audio><object data=/active.svg></object>
    <iframe src=menu></iframe><a href=a/>A</a><a href=old>Old</a><a href=gone>Gone</a><a href=/blog>Blog</a>`,
  '/docs/menu': '<title>Menu</title><a href=a/>A</a>',
  '/docs/a/': '<title>A</title><h1>Chapter A</h1><img src=/7.svg><a href="b?x=1">B</a>',
  '/docs/a/b?x=1': '<title>B</title><a href=..>Up</a>',
};

export function serveSmallSite(site, host) {
  const files = {
    '/s.css': ['text/css', '@import "t.css"; h1 { font-family: own }'],
    '/t.css': ['text/css', '@font-face { font-family: own; src: url(own.ttf) } h1 { margin-left: 13px }'],
    '/own.ttf': ['font/ttf', readFileSync(FONT)],
    '/7.svg': ['image/svg+xml', svg(7)],
    '/active.svg': ['image/svg+xml', svg(9, `<script>fetch('${site.url(host, '/ran')}')</script>`)],
    '/talk.wav': ['audio/wav', wave()],
  };
  site.on(host, ({ path, page, send }) => {
    if (path === '/docs/old') send(302, { location: '/docs/a/' });
    else if (PAGES[path]) page(HEAD + PAGES[path]);
    else if (files[path]) send(200, { 'content-type': files[path][0] }, files[path][1]);
    else send(404);
  });
}

/** Runs in the copy of its start page. */
export async function lookAtStart() {
  const audio = document.querySelector('audio');
  if (audio.readyState === 0) await new Promise((resolve) => (audio.onloadedmetadata = audio.onerror = resolve));
  return {
    title: document.title,
    picture: document.images[0].naturalWidth,
    margin: getComputedStyle(document.querySelector('h1')).marginLeft,
    fonts: (await document.fonts.load('1em own')).length,
    seconds: audio.duration,
  };
}

export const AS_SERVED = { title: 'Start', picture: 7, margin: '13px', fonts: 1, seconds: 1 };
