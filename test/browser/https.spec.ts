import { execFileSync } from 'node:child_process';
import { createHash, X509Certificate } from 'node:crypto';
import { Browser } from '../support/browser';
import { Site } from '../support/site';
import { expect, expectSaved, needs, test } from './fixtures';

function certificate(host) {
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -keyout - -subj /CN=${host} -addext subjectAltName=DNS:${host}`;
  const pem = execFileSync(needs('openssl'), request.split(' '), { stdio: ['ignore', 'pipe', 'ignore'] });
  const publicKey = new X509Certificate(pem).publicKey.export({ type: 'spki', format: 'der' });
  return { tls: { key: pem, cert: pem }, pin: createHash('sha256').update(publicKey).digest('base64') };
}

test('HTTPS and HTTP/2 work, an http link to an HSTS host works, and a bad certificate fails with its reason', async () => {
  const trusted = certificate('secure.test');
  const [site, forged] = await Promise.all([Site.start(trusted.tls), Site.start(certificate('forged.test').tls)]);
  const mosey = new Browser();
  try {
    await mosey.launch({ flags: [`--ignore-certificate-errors-spki-list=${trusted.pin}`] });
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
