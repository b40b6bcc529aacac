import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { exportLinks } from '../../src/core/lists/export';
import { contentOf } from '../../src/core/output/entry';
import { writeWarc } from '../../src/core/output/warc';
import { withoutPasswords } from '../../src/core/url/address';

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
