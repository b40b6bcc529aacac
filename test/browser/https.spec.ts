import { Browser } from '../support/browser';
import { startTlsSite } from '../support/tls';
import { expect, expectSaved, needs, test } from './fixtures';

test('HTTPS and HTTP/2 work, an http link to an HSTS host works, and a bad certificate fails with its reason', async () => {
  const [site, forged] = await Promise.all(
    ['secure.test', 'forged.test'].map((host) => startTlsSite(needs('openssl'), [host])),
  );
  const mosey = new Browser();
  try {
    await mosey.launch({ flags: [site.trustFlag] });
    site.on('secure.test', ({ file }) => file({ 'strict-transport-security': 'max-age=600' }));
    const links = site.links('secure.test', 5);
    // The port speaks only TLS, so these can arrive only by the browser's own upgrade.
    const plain = links.slice(3).map((link) => link.replace('https', 'http'));
    await mosey.download([...links.slice(0, 3), ...plain, ...forged.links('forged.test', 1)]);

    await expectSaved(mosey, links);
    expect(site.asked('secure.test').map(({ httpVersion }) => httpVersion)).toEqual(Array(5).fill('2.0'));
    const panel = await mosey.open('panel');
    await expect(panel.getByRole('listbox').getByRole('option').last()).toHaveText(
      /certificate cannot be trusted \(ERR_CERT_AUTHORITY_INVALID\)/,
    );
  } finally {
    await mosey.stop();
    for (const server of [site, forged]) server.stop();
  }
});
