import { closesPage, until } from '../support/browser';
import { expect, FAST, test, withoutReceipts } from './fixtures';

test("a tab's copy has no typed secret, and none from its address", async ({ mosey, site }) => {
  const secrets = { a: '4242 4242 4242 4242', b: '7319', c: 'correct-horse', 'user[pin]': 'plum-tree' };
  site.on('a.test', ({ page }) =>
    page(`<p><input name=city><p><input name=a><input name=b><p><input name="user[pin]">
      <p><input name=c type=password id=c><span onclick="c.type = 'text'" class="icon-eye">👁</span>
      <a href="next">Next</a><script>document.write('<a href="' + location.href + '">Here</a>')</script>`),
  );
  const tab = await mosey.visit(
    site.url('a.test', '/pay?access_token=9f8e7d6c5b4a#id_token=1a2b3c4d5e').replace('//', '//me:open-sesame@'),
  );
  for (const [name, value] of Object.entries({ city: 'Tromsø', ...secrets })) await tab.fill(`[name="${name}"]`, value);
  await tab.locator('span').click();
  const popup = await mosey.realPopup();
  await closesPage(popup.getByRole('button', { name: 'Archive this page' }).click());
  const [path] = await until(() => mosey.files().length > 0 && mosey.files());
  const copy = path + String(mosey.read(path));
  expect(copy).toContain('Tromsø');
  expect(
    [...Object.values(secrets), 'open-sesame', '9f8e7d6c5b4a', '1a2b3c4d5e'].filter((one) => copy.includes(one)),
  ).toEqual([]);
});

test('a drawn page cannot use cookies of another site, or reach a local address', async ({ mosey, site }) => {
  const [bank, local] = [site.url('bank.test', '/'), site.url('127.0.0.1', '/router')];
  site.on('bank.test', ({ page }) => page('<title>Bank</title><p>Welcome', { 'set-cookie': 'session=mine' }));
  site.on('a.test', ({ path, page }) =>
    page(
      path === '/away'
        ? `<p>Bye<script>location = '${bank}account'</script>`
        : `<title>Stay</title><p>Hello<script>fetch('${local}', { mode: 'no-cors' }); fetch('${bank}data', { mode: 'no-cors', credentials: 'include' })</script>`,
    ),
  );
  await mosey.visit(bank);
  await mosey.download(
    ['/away', '/stay'].map((path) => site.url('a.test', path)),
    { settings: FAST, tick: ['Run scripts'] },
  );
  await expect.poll(() => withoutReceipts(mosey.files())).toEqual(['got/Bank.html', 'got/Stay.html']);
  expect(
    site
      .asked('bank.test')
      .map(({ path, headers }) => [path, headers.cookie])
      .sort(),
  ).toEqual([
    ['/', undefined],
    ['/account', undefined],
    ['/data', undefined],
  ]);
  expect(site.asked('127.0.0.1')).toEqual([]);
});
