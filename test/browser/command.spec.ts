import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { findChromium, offlineFlags } from '../../cli/chromium';
import { filesIn } from '../support/browser';
import { expect, test, withoutReceipts } from './fixtures';

async function command(lines, env = {}) {
  const to = test.info().outputPath('got');
  const list = test.info().outputPath('links.txt');
  mkdirSync(to, { recursive: true });
  if (lines) writeFileSync(list, lines.join('\n'));
  const child = spawn(process.execPath, ['dist/mosey.js', '--headless', '--to', to, ...(lines ? [list] : [])], {
    env: { ...process.env, ...env },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const [code] = await once(child, 'close');
  return { code, output, files: withoutReceipts(filesIn(to)) };
}

/** The command's own browser may look names up, so it is given one that cannot. */
function offline() {
  const path = test.info().outputPath('chromium');
  writeFileSync(
    path,
    `#!/bin/sh\nexec '${findChromium()}' ${offlineFlags()
      .map((flag) => `'${flag}'`)
      .join(' ')} "$@"`,
    { mode: 0o755 },
  );
  return { CHROMIUM: path };
}

test('the demo ends with 0, though one of its links is broken', async () => {
  const { code, output, files } = await command();
  expect(output).toMatch(/strict\.localhost: Deferred · asked us to wait \(429\)/);
  expect(output).toMatch(/rotten\.localhost +3 of 4 · 1 failed/);
  expect([code, files.length]).toEqual([0, 67]);
});

test('a list that is wholly saved ends with 0', async ({ site }) => {
  const { code, output, files } = await command(site.links('a.localhost', 2), offline());
  expect(output).toMatch(/2 files · 6 kB, in .*got\/Mosey\/a\.localhost/);
  expect([code, files]).toEqual([0, ['Mosey/a.localhost/a0.pdf', 'Mosey/a.localhost/a1.pdf']]);
});

test('a list with a failed link ends with 1, and names it', async ({ site }) => {
  site.on('b.localhost', ({ send }) => send(410));
  const { code, output } = await command([...site.links('a.localhost', 1), ...site.links('b.localhost', 1)], offline());
  expect([code, output]).toEqual([1, expect.stringContaining('/b0.pdf: Not found (410)')]);
});

test('a list whose host is held ends with 1', async ({ site }) => {
  site.on('b.localhost', ({ send }) => send(502));
  const { code, output } = await command(site.links('b.localhost', 9), offline());
  expect([code, output]).toEqual([1, expect.stringContaining('Mosey has stopped trying')]);
});

test('without a browser it says what to install', async () => {
  const { code, output } = await command(undefined, { CHROMIUM: 'no-such-browser' });
  expect([code, output]).toEqual([1, expect.stringContaining('apt install chromium')]);
});
