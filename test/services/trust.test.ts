// Each trust rule, seen from the hosts' side.
import { describe, expect, test } from 'vitest';
import { run } from '../support/worker';

const X = 'https://x.org/';
const words = (name) => `<title>${name}</title><p>${`All about ${name}. `.repeat(30)}`;
const link = (href, text = 'Link', more = '') => `<a href="${href}" ${more}>${text}</a>`;
const sentTo = ({ requests }, url) => requests.find((one) => one.url === url);
const fates = ({ rows, leftOut }) =>
  Object.fromEntries(
    [...rows.map(({ url, status }) => [url, status]), ...Object.entries(leftOut)].map(([url, fate]) => [
      url.replace(X, ''),
      fate,
    ]),
  );

describe.each(['site', 'linked'])('a signed-in crawl (%s)', (take) => {
  const chapters = ['cli/login/', 'cli/rm/', 'cli/delete/'];
  const front = [
    ...[...chapters, 'logout.html', 'delete_comment/4', 'cart/add/5', 'away', 'away2'].map((href) => link(href)),
    link('bye', 'Sign out'),
    link('n/3/x', 'Publish', 'data-method=post'),
  ].join('');
  const served = (url) => {
    const path = url.replace(X, '');
    if (path === '' || chapters.includes(path)) return words(path) + (path ? '' : front);
    return /^(robots|sitemap)/.test(path)
      ? 404
      : { to: X + ({ away: 'logout.html', away2: 'n/7/delete' }[path] ?? '') };
  };

  test('carries out no action, and reads chapters that are named like one', async () => {
    const got = await run('https://me:secret@x.org/', served, { take });
    const read = take === 'site' ? 'savedPage' : 'read';
    expect(fates(got)).toMatchObject({
      ...(take === 'site' && Object.fromEntries(chapters.map((path) => [path, read]))),
      'logout.html': 'doubtful',
      bye: 'doubtful',
      away: 'doubtful',
      away2: 'action',
      'delete_comment/4': 'action',
      'cart/add/5': 'action',
      'n/3/x': 'method',
    });
    expect(got.asked).toEqual(expect.arrayContaining(chapters.map((path) => X + path)));
    expect(got.asked.filter((url) => /\/\d/.test(url))).toEqual([]);
    const signedIn = got.requests.filter(({ cookies, authorization }) => cookies !== 'none' || authorization);
    expect(signedIn.map(({ url }) => url.replace(X, '')).sort()).toEqual(['', 'away', 'away2']);
  });
});

test("a private chapter that is named like an action is left out, and taken on the user's word", async () => {
  const served = (url, _, cookies) => (url === X ? link('delete/') : cookies === 'none' ? 403 : words('deleting'));
  const got = await run(X, served, { take: 'site' });
  expect(String(got.disk.get('manifest.csv'))).toMatch(/delete\/,.*left out.*,doubtful\r/);
  expect(fates(await got.tell({ on: 'leftOut', id: 1, reason: 'doubtful' }))['delete/']).toBe('savedPage');
});

test("a page's part is no way round that", async () => {
  const got = await run(X, { [X]: `${words('a')}<img src=n/4/delete><iframe src=logout></iframe>` });
  expect(got.requests.slice(1)).toMatchObject([{ url: `${X}logout`, cookies: 'none' }]);
});

test.each(['site', 'linked', 'listed'])("a link's own referrer policy holds (%s)", async (take) => {
  const page = link('a.pdf', 'A', 'rel=noreferrer') + link('b.pdf', 'B', 'referrerpolicy=origin') + link('c.pdf');
  const got = await run(`${X}d/`, { [`${X}d/`]: page }, { take });
  expect(['a', 'b', 'c'].map((name) => sentTo(got, `${X}d/${name}.pdf`).referer)).toEqual([undefined, X, `${X}d/`]);
});

describe('a password and cookies', () => {
  const OTHERS = ['https://y.org/', 'http://x.org/', 'https://x.org:8443/', 'https://cdn.x.org/'];
  const ways = {
    part: [(url) => `${words('a')}<img src="${url}">`, {}],
    'linked file': [(url) => link(url), { take: 'linked' }],
    'feed item': [(url) => `<?xml?><rss><item><enclosure url="${url}"/></item></rss>`, { take: 'listed' }],
    'named file': [(url) => `<meta name=citation_pdf_url content="${url}">`, {}],
  };

  test.each(Object.keys(ways))('go with a %s only to their own origin and site', async (way) => {
    const [naming, options] = ways[way];
    const sent = [];
    for (const origin of [X, ...OTHERS]) {
      const got = await run('https://me:secret@x.org/start', { [`${X}start`]: naming(`${origin}a.pdf`) }, options);
      const { authorization, cookies } = sentTo(got, `${origin}a.pdf`);
      sent.push([Boolean(authorization), cookies !== 'none']);
    }
    expect(sent).toEqual([
      [true, true],
      [false, false],
      [false, true],
      [false, true],
      [false, true],
    ]);
  });

  test('are not lent by a page that was read without them', async () => {
    const served = {
      [X]: '<meta http-equiv=refresh content="0;url=//y.org/">',
      'https://y.org/': `${words('y')}<img src=a.png>`,
    };
    expect(sentTo(await run(X, served), 'https://y.org/a.png').cookies).toBe('none');
  });

  test("are not lent by another site's frame", async () => {
    const served = {
      [X]: `${words('x')}<iframe src=//y.org/></iframe>`,
      'https://y.org/': '<img src=a.png><img src=//x.org/b.png>',
    };
    const got = await run(X, served);
    expect(got.requests.slice(1).map(({ cookies }) => cookies)).toEqual(['none', 'none', 'none']);
  });
});

test('a public page cannot name a local part, link or redirect', async () => {
  const page = `${words('x')}<img src=http://192.168.0.1/a.png>${link('http://10.0.0.1/b.pdf')}${link('c.pdf')}`;
  for (const take of [undefined, 'linked']) {
    const { asked } = await run(X, { [X]: page, [`${X}c.pdf`]: { to: 'http://localhost/c.pdf' } }, { take });
    expect(asked.filter((url) => !url.startsWith(X))).toEqual([]);
  }
});

test("a page that another site names is not drawn, as a tab would bring the user's cookies", async () => {
  const sitemap = `<?xml?><urlset><url><loc>${X}a</loc></url><url><loc>https://bank.org/b</loc></url></urlset>`;
  const served = { [`${X}s.xml`]: sitemap, [`${X}a`]: words('a'), 'https://bank.org/b': words('b') };
  const { drawn, files } = await run(`${X}s.xml`, served, { take: 'listed', runScripts: true });
  expect([drawn, files]).toEqual([[`${X}a`], ['Drawn.html', 'b.html']]);
});

test('a copy does not repeat the secret in an address that it was sent to', async () => {
  const to = `${X}doc?id=7&access_token=9f8e%2F7d6c5b4a`;
  const page = `${words('doc')}${link('#top')}${link('')}${link('?id=8&access_token=9f8e/7d6c5b4a')}`;
  const copy = String((await run(X, { [X]: { to }, [to]: page })).disk.get('doc.html'));
  expect(copy).toContain(`${X}doc?id=7`);
  expect(copy).not.toContain('7d6c5b4a');
});
