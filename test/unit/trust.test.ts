// All addresses here are text; nothing is sent to any of them.
import { describe, expect, test } from 'vitest';
import { headerMap } from '../../src/core/http/hop';
import { candidateOf, likelyWanted } from '../../src/core/lists/found';
import { textFilter } from '../../src/core/lists/text-filter';
import { DEFAULT_POLICY } from '../../src/core/page/policy';
import { readSrcset } from '../../src/core/page/srcset';
import { permitFor } from '../../src/core/trust/request';
import { hostOf, isLocal } from '../../src/core/url/address';

const PAGE = { url: 'https://www.uni.edu/course?me=1', title: '', policy: DEFAULT_POLICY };
const NONE = { trustedHosts: [], mayGoLocal: false };

/** The permit for the last address of a chain. */
function permit(chain, link = { page: PAGE }, grants = {}) {
  const hops = [chain].flat().map((hop) => (typeof hop === 'string' ? { url: hop, headers: {} } : hop));
  return permitFor({ ...link, url: hops[0].url }, hops.slice(0, -1), hops.at(-1).url, { ...NONE, ...grants });
}

describe('local addresses', () => {
  const local =
    '127.0.0.1 2130706433 0x7f.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1 100.64.0.1 [::1] [::] [::ffff:10.0.0.1] [fd00::1] [fe80::1] localhost LOCALHOST. a.localhost printer.local. intranet intranet.';
  test.each(local.split(' '))('%s is one', (host) => expect(isLocal(hostOf(`http://${host}/`))).toBe(true));
  test.each(
    'example.org 172.32.0.1 192.0.2.1 100.128.0.1 10.example.org local.example.org [2001:db8::1] [::ffff:192.0.2.1]'.split(
      ' ',
    ),
  )('%s is not', (host) => {
    expect(isLocal(hostOf(`http://${host}/`))).toBe(false);
  });

  test('a public page or host cannot steer to one, unless the user allows it', () => {
    const [outside, inside] = ['https://a.org/', 'http://10.0.0.1/'];
    expect([
      permit(inside),
      permit([outside, inside], {}),
      permit([inside, outside, inside], { page: PAGE, approved: true }),
    ]).toEqual([undefined, undefined, undefined]);
    const allowed = [
      permit(inside, {}),
      permit(inside, { page: PAGE, approved: true }),
      permit([outside, inside], {}, { mayGoLocal: true }),
      permit(inside, { page: { ...PAGE, url: 'http://nas/' } }),
    ];
    expect(allowed.every(Boolean)).toBe(true);
  });
});

describe('cookies', () => {
  test.each([
    ['https://files.uni.edu/a', true],
    ['https://other.edu/a', false],
    [['https://uni.edu/a', 'https://bank.com/a'], false],
    [['https://other.edu/a', 'https://uni.edu/a'], true],
  ])("a page's link to %s: %s", (chain, cookies) => expect(permit(chain).cookies).toBe(cookies));

  test('tenants of one service are different sites, and a sandbox lends none', () => {
    expect(permit('https://b.github.io/', { page: { ...PAGE, url: 'https://a.github.io/' } }).cookies).toBe(false);
    expect(permit('https://uni.edu/', { page: { ...PAGE, sandboxed: true } }).cookies).toBe(false);
  });

  test('a pasted link has them everywhere, and a trusted site has them too', () => {
    expect(permit(['https://a.org/', 'https://b.org/'], {}).cookies).toBe(true);
    expect(permit('https://cdn.other.edu/', { page: PAGE }, { trustedHosts: ['other.edu'] }).cookies).toBe(true);
  });

  test('an address that a fetched page names counts as taken from that page', () => {
    const landing = { url: 'https://journal.com/article?t=1', headers: {}, named: 'file' };
    const from = (link, to) => permit([landing, to], link);
    expect(from({}, 'https://pdf.journal.com/a')).toMatchObject({ cookies: true, referer: 'https://journal.com/' });
    expect([
      from({}, 'https://bank.com/a').cookies,
      from({ page: PAGE }, 'https://journal.com/a').cookies,
      from({ page: PAGE }, 'https://uni.edu/a').cookies,
    ]).toEqual([false, false, false]);
    expect(from({}, 'http://192.168.0.1/a')).toBeUndefined();
  });

  test('a password goes to its own origin alone', () => {
    const to = (url) => permit(['https://a.org/', url], { authorization: 'Basic x' }).authorization;
    expect(['https://a.org/b', 'http://a.org/', 'https://a.org:8443/', 'https://b.a.org/'].map(to)).toEqual([
      'Basic x',
      undefined,
      undefined,
      undefined,
    ]);
  });
});

describe('Referer', () => {
  const [FULL, ORIGIN] = [PAGE.url, 'https://www.uni.edu/'];
  test.each([
    [DEFAULT_POLICY, [FULL, ORIGIN, undefined]],
    ['no-referrer', [undefined, undefined, undefined]],
    ['same-origin', [FULL, undefined, undefined]],
    ['origin', [ORIGIN, ORIGIN, ORIGIN]],
    ['no-referrer-when-downgrade', [FULL, FULL, undefined]],
    ['unsafe-url', [FULL, FULL, FULL]],
  ])('under %s', (policy, sent) => {
    expect(
      [`${ORIGIN}a`, 'https://b.org/', 'http://b.org/'].map(
        (url) => permit(url, { page: { ...PAGE, policy } }).referer,
      ),
    ).toEqual(sent);
  });

  test("stays cut once a hop has cut it, and follows a redirect's own policy", () => {
    expect(permit(['https://b.org/', `${ORIGIN}a`]).referer).toBe(ORIGIN);
    expect(
      permit([{ url: `${ORIGIN}a`, headers: { 'referrer-policy': 'x, no-referrer' } }, `${ORIGIN}b`]).referer,
    ).toBeUndefined();
  });

  test('goes with a pasted link only if its list states one', () => {
    expect([{}, { referer: 'https://a.org/p' }].map((link) => permit('http://b.org/', link).referer)).toEqual([
      undefined,
      'https://a.org/p',
    ]);
  });
});

describe("a page's links", () => {
  const candidate = (path, more = {}) =>
    candidateOf({ url: new URL(path, PAGE.url).href, kind: 'link', text: '', ...more }, PAGE);

  test.each([
    ['/logout'],
    ['/login/logout.php?sesskey=1'],
    ['/users/sign_out'],
    ['/f/a.pdf?action=delete'],
    ['/posts/3/delete'],
    ['/u?x', { text: 'Unsubscribe' }],
    ['/posts/3', { hasMethod: true }],
  ])('%s %j looks like an action', (path, more) => expect(candidate(path, more).caution).toBe('action'));

  test.each([['/deleted-scenes.pdf'], ['/how-to-remove-stains'], ['/a.pdf', { text: 'Delete key manual' }]])(
    '%s %j does not',
    (path, more) => {
      expect(candidate(path, more).caution).toBeUndefined();
    },
  );

  test('likely files are told by address, text or attribute', () => {
    const all = [
      candidate('/about'),
      candidate('/a.pdf'),
      candidate('/files/7', { text: 'Slides (PDF, 2 MB)' }),
      candidate('/files/8', { download: 'true' }),
      candidate('/i.png', { kind: 'image' }),
    ];
    expect(likelyWanted(all).map(({ extension, link }) => [extension, link.name])).toEqual([
      ['pdf', undefined],
      ['pdf', undefined],
      ['', undefined],
    ]);
  });

  test('srcset addresses keep their commas', () => {
    expect(readSrcset('a,b.jpg 2x,c.jpg, d.jpg 640w')).toEqual([
      { address: 'a,b.jpg', size: 2 },
      { address: 'c.jpg', size: 1 },
      { address: 'd.jpg', size: 640 },
    ]);
  });

  test.each([
    ['week PDF', true],
    ['week*.pdf', true],
    ['*.zip', false],
    ['/week[12]/', true],
    ['/files/', false],
    ['/(/', false],
  ])('the search %s finds it: %s', (typed, found) => {
    expect(textFilter(typed)('Week1 profiles.pdf')).toBe(found);
  });
});

test.each(['data:', 'about:', 'about:blank'])('a frame at %s cannot steer to a local address', (url) => {
  const link = { url: 'http://127.0.0.1/a.pdf', page: { ...PAGE, url, sandboxed: true } };
  expect(permitFor(link, [], link.url, NONE)).toBeUndefined();
  expect(candidateOf({ url: link.url, kind: 'link', text: '' }, link.page).caution).toBe('local');
});

test('headers that hold secrets are dropped as they arrive', () => {
  const names = ['Set-Cookie', 'Access-Token', 'X-CSRF-Token', 'X-Session-Id', 'ApiKey', 'ETag'];
  expect(headerMap(names.map((name) => [name, '1']))).toEqual({ etag: '1' });
});

test('on a page with no file names, a series of links is ticked rather than the logo', () => {
  const seen = (kind, ...paths) =>
    paths.map((path) => candidateOf({ url: `https://uni.edu/${path}`, kind, text: '' }, PAGE));
  const lectures = seen('link', 'get?id=9', 'get?id=10', 'get?id=4f2a');
  const others = [...seen('image', 'logo.png'), ...seen('link', '', 'forum?id=1', 'logout')];
  expect(likelyWanted([...others, ...lectures])).toEqual(lectures);
  const gallery = seen('image', 'a.jpg', 'b.jpg', 'c.jpg');
  expect(likelyWanted([...gallery, ...lectures])).toEqual(gallery);
});
