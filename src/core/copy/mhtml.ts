// The pictures and sheets in what Chrome writes of a tab, which are those that the tab has in its memory.
import { base64 } from '@scure/base';
import type { Loaded } from './part';

const bytesOfQuoted = (text: string): Uint8Array =>
  Uint8Array.from(
    text.replaceAll('=\r\n', '').replace(/=([\dA-F]{2})/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
    (one) => one.charCodeAt(0),
  );

export function partsInMhtml(mhtml: string): Loaded[] {
  const [, boundary = ''] = /boundary="([^"]{1,200})"/.exec(mhtml) ?? [];
  return mhtml.split(`\r\n--${boundary}`).flatMap((piece) => {
    const end = piece.indexOf('\r\n\r\n');
    const [head, body] = [piece.slice(0, end).split('\r\n'), piece.slice(end + 4)];
    const field = (name: string): string =>
      head.find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2) ?? '';
    const [type, url] = [field('Content-Type'), field('Content-Location')];
    // A sheet is written anew, and loses any shorthand with a variable in it that another declaration changes.
    const isWhole = type.startsWith('image/') || (type === 'text/css' && !body.replaceAll('=\r\n', '').includes(': ;'));
    if (!isWhole || !url.startsWith('http')) return [];
    const bytes =
      field('Content-Transfer-Encoding') === 'base64'
        ? base64.decode(body.replaceAll('\r\n', ''))
        : bytesOfQuoted(body);
    return { asked: url, url, type, bytes };
  });
}
