import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { exportLinks } from '../../src/core/lists/export';
import { contentOf } from '../../src/core/output/entry';
import { writeWarc } from '../../src/core/output/warc';
import { withoutPasswords } from '../../src/core/url/address';
import { censorFor } from '../../src/core/url/secrets';

test.each([
  ['See https://ann:se@cret@x.org/a and //bo:pw@y.org', 'See https://x.org/a and //y.org'],
  ['ann:secret@x.org/a.pdf', 'x.org/a.pdf'],
  ['0; url=http:\\\\ann:secret@x.org', '0; url=http:\\\\x.org'],
  ['Write to mailto:ann@x.org or http://x.org:80/@ann', 'Write to mailto:ann@x.org or http://x.org:80/@ann'],
])('%s becomes %s', (text, clean) => expect(withoutPasswords(text)).toBe(clean));

test("no export has the password in a link's text", () => {
  expect(exportLinks([{ url: 'http://x.org/a', text: 'http://ann:secret@x.org/a' }], 'csv')).not.toContain('secret');
});

test('no WARC has the password in a redirect', async () => {
  const hop = (status, headers) => ({ url: 'http://x.org/', at: 0, status, headers });
  const capture = { redirects: [hop(302, { location: '//ann:secret@y.org/' })], reply: hop(200, {}), sha256: '' };
  const chunks = [];
  for await (const chunk of writeWarc([{ capture, content: contentOf([]) }], { at: 0, uuid: () => '' }))
    chunks.push(chunk);
  expect(String(gunzipSync(Buffer.concat(chunks)))).toContain('location: //y.org/\r\n');
});

test.each([
  ['?access_token=a1b2c3d4', 'Yours is a1b2c3d4, or to%3Da1b2c3d4', 'Yours is …, or to%3D…'],
  ['?token=123456', 'Call 01234567', 'Call 01234567'],
  ['?key=PROJ-123&design=A1-B2-C3', 'PROJ-123 is A1-B2-C3', 'PROJ-123 is A1-B2-C3'],
  ['?key=5f2c9a1e7b3d4c60&X-Amz-Signature=9a1e7b', '5f2c9a1e7b3d4c60 9a1e7b', '… …'],
])('of a page at %s, only what lets its holder in is taken out', (query, text, left) =>
  expect(censorFor([`https://x.org/${query}`])(text)).toBe(left),
);
