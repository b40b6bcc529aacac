import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import project from '../../package.json' with { type: 'json' };
import { Browser } from '../support/browser';
import { expect, expectSaved, FAST, needs, test } from './fixtures';

test('the Firefox package passes the store linter, and the Chrome package runs a batch', async ({ site }) => {
  const zip = (name) => `dist/packages/mosey-${name}-${project.version}.zip`;
  execFileSync(process.execPath, ['scripts/package.mjs']);
  const report = JSON.parse(execFileSync('npx', ['addons-linter', '--output=json', '--boring', zip('firefox')]));
  expect(report.errors).toEqual([]);

  const mosey = new Browser();
  try {
    const extension = join(mosey.folder, 'unpacked');
    execFileSync(needs('unzip'), ['-q', zip('chrome'), '-d', extension]);
    await mosey.launch({ extension });
    await mosey.download(site.links('a.test', 3), { settings: FAST });
    await expectSaved(mosey, site.links('a.test', 3));
  } finally {
    await mosey.stop();
  }
});
