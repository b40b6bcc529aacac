import { bytesFor, bytesOf, sha256 } from '../support/site';
import { expect, expectSaved, FAST, test, withoutReceipts } from './fixtures';

const importing = (page, name, buffer) =>
  page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer });

test('a UTF-16 sheet imported in the panel gives names, and its checksums are verified', async ({ mosey, site }) => {
  const [good, bad] = [site.url('a.test', '/größe.pdf'), site.url('a.test', '/b.pdf')];
  const sheet = `\uFEFFName\tURL\tSHA-256\r\nÜbersicht\t${good}\t${sha256(bytesOf(encodeURI(good)))}\r\nB\t${bad}\t${sha256('other')}\r\n`;
  const panel = await mosey.open('panel');
  await panel.getByRole('button', { name: 'Add links' }).click();
  await importing(panel, 'list.txt', Buffer.from(sheet, 'utf16le'));
  await panel.getByRole('button', { name: 'Download 2 links' }).click();
  await expect(panel.getByRole('listbox').getByRole('option')).toHaveText([
    /^Übersicht\.pdfSaved/,
    /do not match their checksum/,
  ]);
});

test('a file that cannot be used is named, and what was typed stays', async ({ mosey, site }) => {
  const popup = await mosey.open('popup');
  await popup.getByRole('textbox', { name: 'Links' }).fill(site.url('a.test', '/p[01-12].pdf'));
  await expect(popup.getByText(/^Last: .*p12\.pdf$/)).toBeVisible();
  await importing(popup, 'paper.pdf', Buffer.from('%PDF-1.7'));
  await expect(popup.getByRole('alert')).toHaveText(/^paper\.pdf is a PDF/);
  await popup.getByRole('button', { name: 'Remove paper.pdf' }).click();
  await importing(popup, 'old.txt', Buffer.from(site.url('a.test', '/größe.pdf'), 'latin1'));
  await expect(popup.getByText(/old\.txt · Line 1: .*save it as UTF-8.*größe/)).toBeVisible();
  await popup.getByRole('checkbox', { name: 'Expand ranges' }).uncheck();
  await expect(popup.getByRole('button', { name: 'Download 2 links' })).toBeEnabled();
});

test('rich text gives its links, with actions commented out', async ({ mosey, site }) => {
  const popup = await mosey.open('popup');
  await popup.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const html = `<a href="${site.url('a.test', '/1.pdf')}">Week one</a> <a href="${site.url('a.test', '/logout')}">Bye</a>`;
  await popup.evaluate(
    (rich) => navigator.clipboard.write([new ClipboardItem({ 'text/html': rich, 'text/plain': 'Week one Bye' })]),
    html,
  );
  await popup.getByRole('textbox', { name: 'Links' }).press('Control+V');
  await popup.getByText('More choices').click();
  await popup.getByRole('combobox', { name: 'Names' }).selectOption('By link text');
  await expect(popup.getByText('Mosey/a.test/Week one.pdf')).toBeVisible();
  await mosey.start(popup);
  await expect.poll(() => withoutReceipts(mosey.files())).toEqual(['Mosey/a.test/Week one.pdf']);
});

test('a pasted link has cookies, a stated Referer and its password, which no other origin and no export gets', async ({
  mosey,
  site,
}) => {
  site.on('a.test', ({ path, page, send }) =>
    path === '/' ? page('Hi', { 'set-cookie': 'a=1' }) : send(302, { location: site.url('b.test', '/b.pdf') }),
  );
  await mosey.visit(site.url('a.test', '/'));
  await mosey.download([
    site.url('ann:secret@a.test', '/a.pdf'),
    '  referer=http://list.test/p',
    site.url('c.test', '/c.pdf'),
  ]);
  await expectSaved(mosey, [site.url('b.test', '/b.pdf'), site.url('c.test', '/c.pdf')]);
  expect(site.asked('a.test')[1].headers).toMatchObject({
    cookie: 'a=1',
    referer: 'http://list.test/p',
    authorization: `Basic ${btoa('ann:secret')}`,
  });
  expect([site.asked('b.test')[0].headers.authorization, site.asked('c.test')[0].headers.referer]).toEqual([
    undefined,
    undefined,
  ]);

  const panel = await mosey.open('panel');
  await panel.getByText('Export', { exact: true }).click();
  await panel.getByRole('combobox', { name: 'Format' }).selectOption('aria2 input');
  await panel.getByRole('button', { name: 'Export links' }).click();
  await expect.poll(() => mosey.files()).toContain('got-all.aria2.txt');
  expect(String(mosey.read('got-all.aria2.txt'))).toContain(
    `\n${site.url('a.test', '/a.pdf')}\n  referer=http://list.test/p\n`,
  );
});

test('a file and a folder of one name are both kept when saved by path', async ({ mosey, site }) => {
  site.on('a.test', ({ file }) => file({ 'content-type': 'application/octet-stream' }));
  const links = ['/xyz', '/xyz/index.html', '/abc/index.html', '/abc'].map((path) => site.url('a.test', path));
  await mosey.download(links, { settings: FAST, folder: 'tree/{path}' });
  await expectSaved(mosey, links);
});

test('the same list again saves only what is new or changed, unless the user chooses otherwise', async ({
  mosey,
  site,
}) => {
  const links = site.links('a.test', 4);
  const revised = bytesFor('revised');
  site.on('a.test', ({ path, headers, attempt, send, file }) => {
    if (path === '/a0.pdf') return headers['if-none-match'] ? send(304) : file({ etag: '"1"' });
    return path === '/a1.pdf' && attempt > 1 ? file({}, revised) : file();
  });
  const panel = await mosey.open('panel');
  const again = async (list, choice, tally) => {
    const prepare = (popup) => choice && popup.getByRole('button', { name: choice }).click();
    await mosey.download(list, { settings: FAST, prepare });
    await expect(panel.getByRole('article').first().getByText(tally)).toBeVisible();
  };
  await again(links.slice(0, 3), undefined, /^Finished · 3 files/);
  await again(links, undefined, /^Finished · 1 file · 1 updated · 2 unchanged/);
  await expectSaved(mosey, [...links, revised]);

  const asked = site.log.length;
  await again(links, 'Skip them', /^Finished · 4 saved before/);
  expect(site.log).toHaveLength(asked);
  await again(links.slice(0, 1), 'Save them again', /^Finished · 1 file/);

  const library = await mosey.open('library');
  await library.getByRole('searchbox').fill('a2');
  await expect(library.getByRole('list', { name: 'Library' }).getByRole('listitem')).toHaveText([/^a2\.pdf/]);
  await library.getByRole('button', { name: 'Forget…' }).click();
  await library.getByRole('button', { name: 'Forget everything' }).click();
  await library.getByText('Nothing is here yet').waitFor();
  await again(links.slice(2), undefined, /^Finished · 2 files · 6 kB/);
});
