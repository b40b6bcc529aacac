import { sha256 } from './site';

export const X = 'https://x.org';
const PROSE = `<p>${'The tide came in over the flats. '.repeat(40)}`;

export const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">Go</a>`).join('');
export const page = (name, ...body) => `<title>${name}</title><h1>Here is ${name}.</h1>${body.join('')}${PROSE}`;
export const picture = (name) => ({ type: 'image/png', body: Buffer.from(`\x89PNG\r\n\x1a\n${name}`, 'latin1') });

/** Serves pages and files by path, with entity tags, as a static server would. `whole` gets each path that was sent. */
export const tagged =
  (served, whole = []) =>
  (url, sent) => {
    const given = served[url.replace(X, '')] ?? 404;
    if (typeof given === 'number') return given;
    const { type, body } = typeof given === 'string' ? { type: 'text/html', body: given } : given;
    const headers = { etag: `"${sha256(body)}"` };
    if (sent['if-none-match'] === headers.etag) return { status: 304, headers };
    whole.push(url.replace(X, ''));
    return { type, body, headers };
  };
