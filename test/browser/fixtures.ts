import { test as base, expect } from '@playwright/test';
import { findProgram } from '../../cli/chromium';
import { Browser } from '../support/browser';
import { bytesOf, sha256, Site } from '../support/site';

export { expect };

export const FAST = { minGapMs: 0, requestsPerSecond: 0, backoffMs: 100 };

export const test = base.extend({
  launchWith: [{}, { option: true }],
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await Site.start();
    await use(site);
    site.stop();
  },
  mosey: async ({ launchWith }, use) => {
    const mosey = new Browser();
    try {
      await use(await mosey.launch(launchWith));
    } finally {
      await mosey.stop();
    }
  },
});

/** Skips a test whose program is missing, except under CI, where nothing may be skipped. */
export function needs(program, install = program) {
  const found = findProgram(program);
  const advice = `needs ${program} (Debian: apt install ${install})`;
  if (!found && process.env.CI) throw new Error(advice);
  if (!found) console.log(`Skipped "${test.info().title}": it ${advice}`);
  test.skip(!found, advice);
  return found;
}

export const withoutReceipts = (paths) =>
  paths.filter(
    (path) => !/(^|\/)(manifest(-\d+)?\.csv|SHA256SUMS(-\d+)?|Contents\.html|_mosey\/\w+\.json)$/.test(path),
  );

/** Waits until the disk holds exactly these links' files, or these bodies. */
export async function expectSaved(mosey, wanted, timeout = 30_000) {
  const hashes = wanted.map((one) => sha256(typeof one === 'string' ? bytesOf(one) : one)).sort();
  await expect
    .poll(
      () =>
        withoutReceipts(mosey.files())
          .map((path) => sha256(mosey.read(path)))
          .sort(),
      { timeout },
    )
    .toEqual(hashes);
}

/** Chooses one of Mosey's items in a page's context menu, which a headless browser cannot show. */
export async function menu(mosey, page, info) {
  await page.bringToFront();
  const choose = async (chosen) => {
    const tab = (await chrome.tabs.query({ active: true })).find(({ url }) => url === chosen.pageUrl);
    chrome.contextMenus.onClicked.dispatch(chosen, tab);
  };
  await (await mosey.worker()).evaluate(choose, { ...info, pageUrl: page.url(), frameId: 0 });
}
