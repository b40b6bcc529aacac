import { until } from '../support/browser';
import { expect, expectSaved, FAST, test } from './fixtures';

const button = (panel, name) => panel.getByRole('button', { name, exact: true });

test('Pause all lasts over a restart and holds new batches, until the toolbar menu resumes', async ({
  mosey,
  site,
}) => {
  let isSlow = true;
  site.on('a.test', ({ file }) => isSlow || file());
  const links = [...site.links('a.test', 3), ...site.links('b.test', 1)];
  await mosey.download(links.slice(0, 3), { settings: FAST });
  await until(() => site.asked('a.test').length > 0);
  const panel = await mosey.open('panel');
  await button(panel, 'Pause all').click();
  await button(panel, 'Resume all').first().waitFor();
  await mosey.ask('settings', {});
  await mosey.crash();
  isSlow = false;
  const asked = site.log.length;
  await (await mosey.launch()).download(links.slice(3));
  await expect((await mosey.open('panel')).getByRole('article')).toHaveText([/Paused/, /Paused/]);
  expect(site.log).toHaveLength(asked);
  await (await mosey.worker()).evaluate(() => chrome.contextMenus.onClicked.dispatch({ menuItemId: 'resumeAll' }));
  await expectSaved(mosey, links);
});

test('a cancelled batch says so; removing it can be undone, and hides neither log nor penalty', async ({
  mosey,
  site,
}) => {
  site.on('a.test', ({ nth, send, file }) => (nth > 1 ? send(429, { 'retry-after': '600' }) : file()));
  await mosey.download(site.links('a.test', 3), { settings: { ...FAST, atOncePerHost: 1 } });
  const panel = await mosey.open('panel');
  const batch = panel.getByRole('article');
  await panel.getByText('asked us to wait').waitFor();
  await button(panel, 'Cancel got').click();
  await expect(batch).toContainText(/Cancelled · 1 file/);
  await expect(batch).not.toContainText('Finished');
  await expect(batch.locator(':focus')).toHaveCount(1);
  await button(panel, 'Remove from the list').press('Enter');
  await expect(batch).toBeHidden();
  await expect(panel.getByText('asked us to wait until')).toBeVisible();
  await expect(panel.getByRole('list', { name: 'Throttle events' })).toContainText('a.test throttled');
  await expect(panel.getByRole('button', { name: /^Undo/ })).toBeFocused();
  await panel.keyboard.press('Enter');
  await expect(batch).toContainText('Cancelled');
});

test('a batch names the paused host that it waits for, and the library follows what is saved', async ({
  mosey,
  site,
}) => {
  await mosey.ask('command', { on: 'host', key: 'b.test', action: 'pause' });
  const links = [...site.links('a.test', 1), ...site.links('b.test', 2)];
  await mosey.download(links, { settings: FAST });
  const panel = await mosey.open('panel');
  await expect(panel.getByText('Waiting for b.test, which you paused: 2 links')).toBeVisible();
  await expect(panel.getByRole('article')).not.toContainText('about');
  await expectSaved(mosey, links.slice(0, 1));
  const library = await mosey.open('library');
  const saved = library.getByRole('list', { name: 'Library' }).getByRole('listitem');
  await expect(saved).toHaveCount(1);
  await button(panel, 'Resume the links at b.test').click();
  await expect(saved).toHaveCount(3);
});

test('Open the site opens what was challenged, and work goes on once the check is passed', async ({ mosey, site }) => {
  const check = '<button onclick="document.cookie = \'pass=1; path=/\'">I am a person</button>';
  site.on('a.test', ({ headers, send, file }) =>
    headers.cookie === 'pass=1'
      ? file()
      : send(403, { 'cf-mitigated': 'challenge', 'content-type': 'text/html' }, check),
  );
  const links = site.links('a.test', 3);
  await mosey.download(links, { settings: FAST });
  const panel = await mosey.open('panel');
  const opened = panel.context().waitForEvent('page');
  await button(panel, 'Open the site a.test').click();
  const tab = await opened;
  await expect(tab).toHaveURL(links[0]);
  await tab.getByRole('button').click();
  await expectSaved(mosey, links);
});

test('failed links are exported with their reasons, held ones too, and a mended cause leaves no filter', async ({
  mosey,
  site,
}) => {
  site.on('dead.test', ({ attempt, send, file }) => (attempt === 1 ? send(404) : file()));
  site.on('guard.test', ({ send }) => send(403, { 'cf-mitigated': 'challenge' }));
  const links = ['a', 'dead', 'guard'].flatMap((name) => site.links(`${name}.test`, 1));
  await mosey.download(links, { settings: FAST });
  const panel = await mosey.open('panel');
  await button(panel, 'Open the site guard.test').waitFor();
  await button(panel, '1 Not found').click();
  await panel.getByRole('article').getByText('Export', { exact: true }).click();
  await panel.getByRole('combobox', { name: 'Which links' }).selectOption('Failed');
  await panel.getByRole('combobox', { name: 'Format' }).selectOption('CSV');
  await button(panel, 'Export links').click();
  await until(() => mosey.files().includes('got-failed.csv'));
  expect(String(mosey.read('got-failed.csv')).trim().split('\r\n').slice(1)).toEqual([
    expect.stringMatching(/dead0\.pdf.*Not found/),
    expect.stringMatching(/guard0\.pdf.*bot check/),
  ]);

  const rows = panel.getByRole('listbox').getByRole('option');
  await expect(rows).toHaveCount(1);
  await button(panel, 'Retry these Not found').click();
  await expect(rows).toHaveCount(3);
});
