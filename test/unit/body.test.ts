import { expect, test } from 'vitest';
import { isPageBody, judgeBody } from '../../src/core/http/body';
import { readPage } from '../../src/core/page/parse';

const PNG = Buffer.from('89504e470d0a1a0a0000', 'hex');
const LONG = `<p>${'Words. '.repeat(200)}`;
const PAGE = '\n<!-- x --><!DOCTYPE html><html><title>Hello</title></html>';
const LOGIN_BOX = `${PAGE}<input name=p type="password">${'Words. '.repeat(40)}`;

function judge(paths, type, body, headers = {}) {
  const hops = [paths]
    .flat()
    .map((path) => ({ url: `http://x${path}`, at: 0, status: 200, headers: { 'content-type': type, ...headers } }));
  const opening = Buffer.from(body);
  const whole = { redirects: hops.slice(0, -1), reply: hops.at(-1), size: opening.length, sha256: '', opening };
  const answer = judgeBody(whole, {}, isPageBody(whole, {}) ? readPage(opening, whole.reply) : undefined);
  if (answer.kind === 'challenged') return 'a check';
  return answer.failure?.cause ?? (answer.capture.isPage ? 'a page' : 'a file');
}

test.each([
  ['/a.jpg', 'text/html', PAGE, 'page'],
  ['/a.pdf', 'application/pdf', `\uFEFF${PAGE}`, 'page'],
  ['/a.pdf', 'application/pdf', Buffer.from(`\uFEFF${PAGE}`, 'utf16le'), 'page'],
  ['/a.zip', 'application/octet-stream', '<br /><b>Fatal error</b>', 'page'],
  ['/a.jpg', 'text/html', 'File not found', 'page'],
  ['/a.pdf', 'application/json', '{"error":"quota"}', 'message'],
  ['/a.pdf', 'text/plain', 'Access denied', 'message'],
  ['/a.zip', 'application/zip', 'limit exceeded', 'message'],
  ['/a.zip', 'application/octet-stream', 'limit exceeded', 'message'],
  ['/get?id=1', 'application/zip', 'Trop de requêtes', 'message'],
  ['/table.xls', 'application/vnd.ms-excel', 'a\tb', 'a file'],
  ['/clip.mp4', 'video/mp4', PNG, 'placeholder'],
  ['/clip.mp4', 'image/jpeg', '\0\0\0\x1cftypisom\0', 'a file'],
  ['/photo.jpg', 'image/png', PNG, 'a file'],
  ['/login?url=https://doi.org/10.1/a', 'text/html', LOGIN_BOX, 'signIn'],
  ['/login?qurl=https%3A%2F%2Fy.org%2Fa.pdf', 'text/html', PAGE, 'signIn'],
  [['/a.pdf', '/u/identifier?state=1'], 'text/html', PAGE.replace('Hello', 'Anmeldung'), 'signIn'],
  [['/a.pdf', '/start'], 'text/html', `${PAGE}<form method=post><input type=hidden name=SAMLRequest>`, 'signIn'],
  ['/a.pdf', 'text/html', '<title>Client Challenge</title>', 'a check'],
  ['/a', 'text/html', '<title>.</title><link href="/_fs-ch-1T1w/assets/styles.css">', 'a check'],
  [
    '/a.pdf',
    'text/html',
    '<title>Preparing to download ...</title><script>const POW_CHALLENGE = "a"</script>',
    'a check',
  ],
  ['/a', 'text/html', '<html><script src="/_Incapsula_Resource?SWJIYLWA=5"></script>', 'a check'],
  ['/a', 'text/html', `${PAGE}<script src="/_Incapsula_Resource?SWJIYLWA=5"></script>`, 'a page'],
  ['/a', 'text/html', '<title>Radware Bot Manager Captcha</title>', 'a check'],
  ['/a', 'text/html', `<meta http-equiv="refresh" content="5; URL='/a?bm-verify=AAQ'">`, 'a check'],
  ['/a', 'text/html', `${PAGE}<form><div class="g-recaptcha"></div></form>`, 'a check'],
  ['/contact', 'text/html', `${PAGE}<form><textarea></textarea><div class="g-recaptcha"></div></form>`, 'a page'],
  ['/essay', 'text/html', `${PAGE}Are you a robot? bm-verify=1 POW_CHALLENGE = ${LONG}`, 'a page'],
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
  ['/doku.php?id=a', 'text/html', `${LOGIN_BOX}<header><h1>Wiki</h1></header><h1>Permission Denied</h1>`, 'signIn'],
  ['/doku.php?id=a', 'text/html', `${LOGIN_BOX}<h1> Zugang verweigert </h1>`, 'signIn'],
  ['/wiki/Secret', 'text/html', `${PAGE}<h1><span>Login required</span></h1>`, 'signIn'],
  ['/questions/7', 'text/html', `${LOGIN_BOX}<h1>Permission denied</h1>${LONG}${LONG}`, 'a page'],
  ['/notes/7', 'text/html', `${LOGIN_BOX}<h1>Permission denied by sudo</h1>`, 'a page'],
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

test('a packed text that the browser has unpacked is no message', () => {
  expect(judge('/a.txt.gz', 'text/plain', 'A few words', { 'content-encoding': 'gzip' })).toBe('a file');
});

test.each([
  ['/a.csv', 'application/json', '{"error":"rate limit exceeded","requestId":"x1"}', 'message'],
  ['/get?id=1', 'application/json', '{"status": 401, "detail": "expired"}', 'message'],
  ['/a.json', 'application/json', '{"error": null, "rows": []}', 'a file'],
  ['/a.csv', 'text/html', 'Too many requests. Try again in 56 seconds.', 'message'],
  ['/a.csv', 'text/html', 'state,count\nexpired,3\n', 'a file'],
  ['/a.pdf', 'application/pdf', `Warning: mysqli fail in x.php ${'x '.repeat(2000)}`, 'message'],
  [['/get?id=1', '/account'], 'text/html', '<title>Members</title><input type=password>', 'signIn'],
  ['/doc/a', 'text/html', '<title>Check</title><img src="/captcha.png?t=1"><input name=c>', 'a check'],
  [['/old', '/docs/oauth2/'], 'text/html', PAGE + LONG, 'a page'],
  ['/song', 'text/html', `<title>Just a Moment</title>${LONG}`, 'a page'],
  ['/part.nc', 'application/octet-stream', 'G21\nG90', 'a file'],
  ['/a.xls', 'application/vnd.ms-excel', '<html><table><tr><td>1</table></html>', 'a file'],
])('%s as %s with %s is: %s', (paths, type, body, verdict) => expect(judge(paths, type, body)).toBe(verdict));
