import { expect, test } from 'vitest';
import { judgeBody } from '../../src/core/http/body';

const PAGE = '\n<!-- x --><!DOCTYPE html><html><title>Hello</title></html>';
const LOGIN_BOX = `${PAGE}<input name=p type="password">`;

function judge(paths, type, body, headers = {}) {
  const hops = [paths]
    .flat()
    .map((path) => ({ url: `http://x${path}`, at: 0, status: 200, headers: { 'content-type': type, ...headers } }));
  const opening = Buffer.from(body);
  const answer = judgeBody(
    { redirects: hops.slice(0, -1), reply: hops.at(-1), size: opening.length, sha256: '', opening },
    { asIs: false },
  );
  return answer.failure?.cause ?? (answer.capture.isPage ? 'a page' : 'a file');
}

test.each([
  ['/a.jpg', 'text/html', PAGE, 'page'],
  ['/a.pdf', 'application/pdf', `\uFEFF${PAGE}`, 'page'],
  ['/a.pdf', 'application/pdf', Buffer.from(`\uFEFF${PAGE}`, 'utf16le'), 'page'],
  ['/a.zip', 'application/octet-stream', '<br /><b>Fatal error</b>', 'page'],
  ['/a.jpg', 'text/html', 'File not found', 'page'],
  ['/a.pdf', 'application/json', '{"error":"quota"}', 'page'],
  ['/a.pdf', 'text/plain', 'Access denied', 'page'],
  ['/a.pdf', 'application/pdf', '<section><h1>Not found', 'page'],
  ['/get?id=1', 'application/pdf', PAGE, 'page'],
  ['/a.csv', 'text/csv', PAGE, 'page'],
  [['/a.pdf', '/home'], 'text/html', PAGE, 'page'],
  ['/a.pdf', 'application/pdf', '', 'empty'],
  ['/a.json', 'text/plain', 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n', 'pointer'],
  ['/a.zip', 'text/html', `${PAGE}<p>Too many users have downloaded this file`, 'quota'],
  ['/a.pdf', 'text/html', LOGIN_BOX, 'signIn'],
  [['/files/7', '/users/sign_in'], 'text/html', PAGE, 'signIn'],
  [['/files/7', '/account?next=%2Ffiles%2F7'], 'text/html', LOGIN_BOX, 'signIn'],
  ['/files/7', 'text/html', LOGIN_BOX.replace('Hello', 'Log in to Files'), 'signIn'],
  ['/wiki/Node.js', 'text/html', PAGE, 'a page'],
  ['/wiki/Amazon.com', 'text/html', LOGIN_BOX, 'a page'],
  [['/old', '/new'], 'text/html', LOGIN_BOX, 'a page'],
  [['/t/123', '/t/how-to-log-in-safely/123'], 'text/html', PAGE, 'a page'],
  ['/login', 'text/html', LOGIN_BOX.replace('Hello', 'Log in'), 'a page'],
  ['/a.pdf', 'text/html', '%PDF-1.7', 'a file'],
  ['/a.csv', 'text/html', 'a,b\n1,2', 'a file'],
  ['/a.csv', 'text/csv', '', 'a file'],
  ['/README.md', 'text/markdown', '<h1 align="center">Hi</h1>', 'a file'],
  ['/quoted.txt', 'text/plain', PAGE, 'a file'],
  ['/a.svg', 'image/svg+xml', '<?xml version="1.0"?><!DOCTYPE svg><svg/>', 'a file'],
])('%s as %s with %j: %s', (paths, type, body, verdict) => expect(judge(paths, type, body)).toBe(verdict));

test('a stated name is a promise too, and outranks the address', () => {
  const stated = (name) => ({ 'content-disposition': `attachment; filename=${name}` });
  expect(judge('/get', 'text/html', PAGE, stated('a.zip'))).toBe('page');
  expect(judge('/export.pdf', 'application/octet-stream', PAGE, stated('a.html'))).toBe('a file');
});
