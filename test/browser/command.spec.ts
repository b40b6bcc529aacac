import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn } from '../support/browser';
import { offlineChromium } from '../support/offline-chromium';
import { bytesFor, bytesOf, MB, sha256 } from '../support/site';
import { expect, test, withoutReceipts } from './fixtures';

const inTest = (name) => test.info().outputPath(name);

function start(flags, { env = {}, input = '', to = inTest('got'), program = 'dist/mosey.js' } = {}) {
  mkdirSync(inTest('got'), { recursive: true });
  const child = spawn(process.execPath, [program, '--headless', '--to', to, ...flags], {
    env: {
      ...process.env,
      HOME: inTest('home'),
      CHROMIUM: offlineChromium(inTest(`chromium-${crypto.randomUUID()}`)),
      ...env,
    },
  });
  child.stdin.end(input);
  const said = { stdout: '', stderr: '' };
  for (const name of Object.keys(said)) child[name].on('data', (text) => (said[name] += text));
  const ended = once(child, 'close').then(([code]) => ({
    code,
    ...said,
    output: said.stderr + said.stdout,
    files: withoutReceipts(filesIn(inTest('got'))),
  }));
  return Object.assign(ended, { child });
}

function command(lines, env) {
  if (lines) writeFileSync(inTest('links.txt'), lines.join('\n'));
  return start(lines ? [inTest('links.txt')] : [], { env });
}

test('the demo ends with 0, though one of its links is broken', async () => {
  const { code, output, files } = await command();
  expect(output).toMatch(/strict\.localhost: Deferred · asked us to wait \(429\)/);
  expect(output).toMatch(/rotten\.localhost.*: Not found/);
  expect([code, files.length]).toEqual([0, 67]);
});

test('a list that is wholly saved ends with 0', async ({ site }) => {
  const { code, output, files } = await command(site.links('a.localhost', 2));
  expect(output).toMatch(/2 files · 6 kB, in .*got\/Mosey\/a\.localhost/);
  expect([code, files]).toEqual([0, ['Mosey/a.localhost/a0.pdf', 'Mosey/a.localhost/a1.pdf']]);
});

test('a list with a failed link ends with 1, and names it', async ({ site }) => {
  site.on('b.localhost', ({ send }) => send(410));
  const { code, output } = await command([...site.links('a.localhost', 1), ...site.links('b.localhost', 1)]);
  expect([code, output]).toEqual([1, expect.stringContaining('/b0.pdf: Not found (410)')]);
});

test('a list whose host is held ends with 1', async ({ site }) => {
  site.on('b.localhost', ({ send }) => send(502));
  const { code, output } = await command(site.links('b.localhost', 9));
  expect([code, output]).toEqual([1, expect.stringContaining('Mosey has stopped trying')]);
});

test('a flag that does not fit its take is an error, and what is left out has its reason', async ({ site }) => {
  const url = site.url('a.localhost', '/pub/');
  site.on('a.localhost', ({ path, page, file }) =>
    path === '/pub/' ? page('<title>Index of /pub</title><a href=old/>old</a><a href=a.pdf>a</a>') : file(),
  );
  expect((await start([url, '--take', 'site', '--only', 'pdf'])).stderr).toContain('--only does not fit --take site');
  const { code, stdout } = await start([url, '--take', 'listed', '--leave-out', 'old', '--json']);
  expect([code, site.asked('a.localhost').map(({ path }) => path)]).toEqual([0, ['/pub/', '/pub/a.pdf']]);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toContainEqual(expect.objectContaining({ url: `${url}old/`, reason: 'pattern' }));
});

test('without a browser it says what to install', async () => {
  const { code, output } = await command(undefined, { CHROMIUM: 'no-such-browser' });
  expect([code, output]).toEqual([1, expect.stringContaining('apt install chromium')]);
});

test('after Ctrl-C it carries on within a file, staged beside its target, and later fetches only what has gone', async ({
  site,
}) => {
  const large = bytesFor('large', 30 * MB);
  site.on('a.test', ({ path, attempt, ranged, file }) =>
    path === '/large.iso'
      ? ranged(large, { stopAt: attempt === 1 ? 26 * MB : undefined })
      : file({ 'last-modified': 'Fri, 01 Mar 2024 10:00:00 GMT' }),
  );
  const [small, ...others] = [...site.links('a.test', 1), site.url('a.test', '/large.iso')];
  const again = () => start([small, '-', '--folder', '.', '--min-gap', '0', '--json'], { input: others.join() });
  const first = again();
  const stagedMB = () =>
    filesIn(inTest('got')).reduce(
      (sum, path) => sum + (statSync(join(inTest('got'), path), { throwIfNoEntry: false })?.size ?? 0),
      0,
    ) / MB;
  await expect.poll(stagedMB, { timeout: 40_000 }).toBeGreaterThan(23);
  first.child.kill('SIGINT');
  expect(await first).toMatchObject({
    code: 130,
    stdout: '',
    stderr: expect.stringMatching(/Stopped\. The same command carries on\.\n$/),
  });

  const { code, stdout, files } = await again();
  expect([code, files, site.asked('a.test').length]).toEqual([0, ['a0.pdf', 'large.iso'], 3]);
  expect(site.asked('a.test')[2].sent).toBeLessThan(20 * MB);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([{ ok: true }, { path: inTest('got/large.iso'), sha256: sha256(large) }]);
  expect(statSync(inTest('got/a0.pdf')).mtime.toISOString()).toBe('2024-03-01T10:00:00.000Z');

  rmSync(inTest('got/a0.pdf'));
  expect(await again()).toMatchObject({ code: 0, files: ['a0.pdf', 'large.iso'] });
  expect(readFileSync(inTest('got/a0.pdf'))).toEqual(bytesOf(small));
});

test("two commands at once keep a host's penalty, and each gets its own files", async ({ site }) => {
  site.on('a.test', ({ nth, send, file }) => (nth === 1 ? send(429, { 'retry-after': '3' }) : file()));
  const runs = await Promise.all(
    ['one', 'two'].map((name) => start(site.links('a.test', 1), { to: inTest(`got/${name}`) })),
  );
  const [refused, ...later] = site.asked('a.test');
  expect([runs.map(({ code }) => code), later.map(({ at }) => at - refused.at >= 3000)]).toEqual([
    [0, 0],
    [true, true],
  ]);
  expect(filesIn(inTest('got')).sort()).toEqual(['one', 'two'].map((name) => `${name}/Mosey/a.test/a0.pdf`));
});

test('a mistake gets one plain line, and a dry run needs no browser', async () => {
  writeFileSync(inTest('file'), '');
  const said = async (flags, options) =>
    (({ code, output }) => `${code} ${output.trim()}`)(await start(flags, options));
  expect(await said(['http://a.test/'], { to: inTest('file') })).toBe(`1 ${inTest('file')} is not a folder.`);
  expect(await said(['--take', 'all'])).toBe('1 --take takes one of: links, listed, linked, pictures, site.');
  expect(await said(['--min-gap', 'x'])).toMatch(/^1 --min-gap takes a number from 0 to \d+\.$/);
  expect(await said(['--nope'])).toBe("1 Unknown option '--nope'. See mosey --help.");
  expect(await said(['http://a.test/[1-2]', '--dry-run'], { env: { CHROMIUM: 'none' } })).toBe(
    '0 http://a.test/1\nhttp://a.test/2',
  );
});

test('a file that was emptied, deleted receipts and a deleted ZIP come back, and what the user changed stays', async ({
  site,
}) => {
  const links = site.links('a.localhost', 3);
  const run = (...flags) => start([...links, '--folder', '.', '--min-gap', '0', ...flags]);
  const [got, read] = [(name) => inTest(`got/${name}`), (name) => readFileSync(inTest(`got/${name}`))];
  await run();
  writeFileSync(got('a0.pdf'), '');
  writeFileSync(got('a1.pdf'), Buffer.alloc(3000));
  appendFileSync(got('manifest.csv'), 'My note');
  const mended = await run();
  expect([mended.code, mended.files]).toEqual([0, ['a0.pdf', 'a1 (1).pdf', 'a1.pdf', 'a2.pdf']]);
  expect(mended.output).toContain('a1.pdf is not as Mosey saved it');
  expect([read('a0.pdf'), read('a1 (1).pdf')]).toEqual(links.slice(0, 2).map(bytesOf));
  expect(String(read('manifest.csv'))).toMatch(/My note$/);

  rmSync(got('SHA256SUMS'));
  rmSync(got('SHA256SUMS-2'), { force: true });
  await run();
  const sums = filesIn(got('')).filter((name) => name.startsWith('SHA'));
  expect(String(read(sums.join()))).toContain(`${sha256(bytesOf(links[1]))}  a1 (1).pdf`);

  const zipped = async () => (await run('--save-as', 'zip')).files.filter((name) => name.endsWith('.zip'));
  const [zip] = await zipped();
  expect(await zipped()).toEqual([zip]);
  rmSync(got(zip));
  expect(String(read((await zipped()).join()))).toContain('a2.pdf');
});

test('after an update the new worker runs, with the history of the old', async ({ site }) => {
  cpSync('dist/chrome', inTest('dist/chrome'), { recursive: true });
  cpSync('dist/mosey.js', inTest('dist/mosey.js'));
  const run = () => start(site.links('a.localhost', 1), { program: inTest('dist/mosey.js') });
  await run();
  appendFileSync(inTest('dist/chrome/service-worker-loader.js'), `fetch('${site.url('new.localhost', '/')}');`);
  expect((await run()).output).toContain('1 unchanged');
  expect(site.asked('new.localhost')).not.toEqual([]);
});

test('Ctrl-C ends it though its worker hangs', async ({ site }) => {
  cpSync('dist/chrome', inTest('dist/chrome'), { recursive: true });
  cpSync('dist/mosey.js', inTest('dist/mosey.js'));
  const hang = `chrome.runtime.onMessage.addListener(() => void fetch('${site.url('hung.localhost', '/')}').then(() => { for (;;); }));`;
  appendFileSync(inTest('dist/chrome/service-worker-loader.js'), hang);
  const running = start(site.links('a.localhost', 50), { program: inTest('dist/mosey.js') });
  await expect.poll(() => site.asked('hung.localhost').length).toBeGreaterThan(0);
  running.child.kill('SIGINT');
  expect(await running).toMatchObject({ code: 130, stderr: expect.stringContaining('Stopped') });
});

test('a folder is carried on by another computer, a failed check ends with 1, and verify only reads', async ({
  site,
}) => {
  let isDown = false;
  site.on('a.localhost', ({ path, headers, page, file, send }) => {
    if (isDown) send(403);
    else if (path === '/pub/') page('<title>Index of /pub/</title><a href=a.pdf>a.pdf</a><a href=b.pdf>b.pdf</a>');
    else if (headers['if-none-match']) send(304);
    else file({ etag: '"1"' });
  });
  const flags = [site.url('a.localhost', '/pub/'), '--take', 'listed', '--folder', '.', '--min-gap', '0'];
  await start(flags);
  const env = { HOME: inTest('another home') };
  const moved = await start(flags, { env });
  expect([moved.code, moved.files, site.log.at(-1).status]).toEqual([0, ['pub/a.pdf', 'pub/b.pdf'], 304]);
  isDown = true;
  expect(await start(flags, { env })).toMatchObject({ code: 1, output: expect.stringContaining('Could not check') });

  expect(await start(['verify', inTest('got')])).toMatchObject({ code: 0, stdout: '2 files match their checksums\n' });
  appendFileSync(inTest('got/pub/a.pdf'), 'more');
  const [first, second] = [await start(['verify', inTest('got')]), await start(['verify', inTest('got')])];
  expect([first.code, second.stdout]).toEqual([1, expect.stringMatching(/a\.pdf: differs/)]);
});

test('search finds what earlier commands have saved, and leaves nothing in their folders', async ({ site }) => {
  site.on('a.localhost', ({ path, page }) => page(`<title>Page ${path.slice(1)}</title><p>The otter swims.</p>`));
  for (const [nth, name] of ['one', 'two'].entries()) {
    const to = inTest(name);
    await start([site.url('a.localhost', `/${name}`)], { to });
    const { code, stdout } = await start(['search', 'otter', '--json']);
    const hits = stdout
      .trim()
      .split('\n')
      .map((one) => JSON.parse(one));
    expect([code, hits.length, hits[0].title]).toEqual([0, nth + 1, `Page ${name}`]);
    expect([readFileSync(hits[0].path, 'utf8'), readdirSync(to)]).toEqual([
      expect.stringContaining('otter'),
      ['Mosey'],
    ]);
  }
  expect((await start(['search', 'heron'])).code).toBe(1);
});
