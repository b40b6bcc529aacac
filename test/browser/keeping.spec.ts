import { chooseDrive } from '../support/chosen-folder';
import { bytesFor, MB, sha256 } from '../support/site';
import { expect, FAST, test, withoutReceipts } from './fixtures';

function serveMirror(site, versions, size = 3000) {
  site.on('a.test', ({ path, headers, page, send, file }) => {
    const name = path.slice('/pub/'.length);
    if (!name)
      return page(
        `<title>Index of /pub/</title>${Object.keys(versions)
          .map((one) => `<a href="${one}">a</a>`)
          .join('')}`,
      );
    const etag = `"${versions[name]}"`;
    return headers['if-none-match'] === etag
      ? send(304, { etag })
      : file({ etag }, bytesFor(name + versions[name], size));
  });
}

test('one click checks a source again, each kind of news is a filter, and the receipts stay one pair', async ({
  mosey,
  site,
}) => {
  const versions = { 'a.pdf': 1, 'b.pdf': 1, 'c.pdf': 1 };
  serveMirror(site, versions);
  await mosey.download(site.url('a.test', '/pub/'), { settings: FAST, take: 'What they list' });
  const panel = await mosey.open('panel');
  await panel.getByRole('combobox', { name: /^Repeat/ }).selectOption('Repeat daily');
  await expect(panel.getByText(/^last .* · next /)).toBeVisible();
  expect(
    await panel.evaluate(async () =>
      Math.round(((await chrome.alarms.get('watches')).scheduledTime - Date.now()) / 3.6e6),
    ),
  ).toBe(24);
  Object.assign(versions, { 'b.pdf': 2, 'd.pdf': 1 });
  delete versions['c.pdf'];
  await panel.getByRole('button', { name: /^Check again/ }).click();
  for (const [news, name] of [
    ['1 gone', /c\.pdf/],
    ['1 new', /d\.pdf/],
    ['1 changed', /b \(\d+-\d+-\d+\)\.pdf/],
  ]) {
    await panel.getByRole('button', { name: news }).click();
    await expect(panel.getByRole('listbox').first().getByRole('option')).toHaveText([name]);
  }
  await expect(panel.getByRole('article')).toHaveText(/Finished.*1 earlier run/);
  expect([mosey.files().length, withoutReceipts(mosey.files()).length]).toEqual([8, 5]);
  expect(String(mosey.read('got/SHA256SUMS'))).toContain('pub/d.pdf');

  site.on('a.test', ({ send }) => send(403));
  await panel.getByRole('button', { name: /^Check again/ }).click();
  await expect(panel.getByRole('article')).toHaveText(/Could not check.*2 earlier runs/);
});

const drive = (page) => ({
  put: (name, text) =>
    page.evaluate(
      async (given) => {
        let folder = await navigator.storage.getDirectory();
        for (const part of ['Drive', 'got', 'pub']) folder = await folder.getDirectoryHandle(part, { create: true });
        if (given.text === undefined) return folder.removeEntry(given.name);
        return new Blob([given.text])
          .stream()
          .pipeTo(await (await folder.getFileHandle(given.name, { create: true })).createWritable());
      },
      { name, text },
    ),
  sums: () =>
    page.evaluate(async () => {
      let [folder, found] = [await navigator.storage.getDirectory(), {}];
      for (const part of ['Drive', 'got', 'pub']) folder = await folder.getDirectoryHandle(part);
      for await (const [name, handle] of folder)
        found[name.replace(/\d+-\d+-\d+/, 'day')] = new Uint8Array(
          await crypto.subtle.digest('SHA-256', await (await handle.getFile()).arrayBuffer()),
        ).toHex();
      return found;
    }),
});

test("in a chosen folder, the newest has the plain name, the deleted comes back, and a stranger's file stays", async ({
  mosey,
  site,
}) => {
  const versions = { 'a.pdf': 1, 'b.pdf': 1, 'c.pdf': 1 };
  const sumOf = (key) => sha256(bytesFor(key, MB));
  serveMirror(site, versions, MB);
  const panel = await mosey.open('panel');
  const { put, sums } = drive(panel);
  await put('c.pdf', 'mine');
  await mosey.download(site.url('a.test', '/pub/'), { settings: FAST, take: 'What they list', prepare: chooseDrive });
  await expect(panel.getByText('Finished')).toBeVisible();
  const rest = { 'a.pdf': sumOf('a.pdf1'), 'c.pdf': sha256('mine'), 'c (2).pdf': sumOf('c.pdf1') };
  expect([await sums(), mosey.files()]).toEqual([{ ...rest, 'b.pdf': sumOf('b.pdf1') }, []]);

  versions['b.pdf'] = 2;
  await put('a.pdf', undefined);
  await panel.getByRole('button', { name: /^Check again/ }).click();
  await expect(panel.getByRole('article')).toHaveText(/Finished.*1 earlier run/);
  expect(await sums()).toEqual({ ...rest, 'b.pdf': sumOf('b.pdf2'), 'b (day).pdf': sumOf('b.pdf1') });

  await put('a.pdf', 'rotten');
  await panel
    .getByRole('button', { name: /^Verify/ })
    .first()
    .click();
  await expect(panel.getByText('3 files match their checksums · 1 missing or different')).toBeVisible();
  await expect(panel.getByRole('textbox', { name: '1 missing or different' })).toHaveValue(/a\.pdf · differs/);
  await panel.getByRole('button', { name: 'Fetch the newest versions again' }).click();
  await expect(panel.getByRole('article')).toHaveText(/Finished.*2 earlier runs/);
  expect(await sums()).toMatchObject({ 'a.pdf': sha256('rotten'), 'a (2).pdf': sumOf('a.pdf1') });
});

test('a chosen folder that has gone holds its batch alone, and one click goes on', async ({ mosey, site }) => {
  serveMirror(site, { 'a.pdf': 1 }, MB);
  const prepare = (popup) =>
    chooseDrive(popup).then(() =>
      popup.evaluate(async () => (await navigator.storage.getDirectory()).removeEntry('Drive')),
    );
  await mosey.download(site.url('a.test', '/pub/'), { settings: FAST, take: 'What they list', prepare });
  const panel = await mosey.open('panel');
  await expect(panel.getByText(/Plug its drive in/)).toBeVisible();
  await mosey.download(site.links('b.test', 1), { folder: 'other' });
  await expect.poll(() => mosey.files()).toEqual(['other/b0.pdf']);
  await drive(panel).put('other', '');
  await panel.getByRole('button', { name: 'Resume', exact: true }).click();
  await expect(panel.getByText('Finished')).toHaveCount(2);
  expect((await drive(panel).sums())['a.pdf']).toBe(sha256(bytesFor('a.pdf1', MB)));
});
