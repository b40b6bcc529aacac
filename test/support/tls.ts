import { execFileSync } from 'node:child_process';
import { createHash, X509Certificate } from 'node:crypto';
import { Site } from './site';

/** An HTTPS site with a certificate made for these hosts. A browser trusts it if it is given `trustFlag`. */
export async function startTlsSite(openssl, hosts) {
  const names = hosts.map((host) => `DNS:${host}`).join();
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -keyout - -subj /CN=test -addext subjectAltName=${names}`;
  const pem = execFileSync(openssl, request.split(' '), { stdio: ['ignore', 'pipe', 'ignore'] });
  const publicKey = new X509Certificate(pem).publicKey.export({ type: 'spki', format: 'der' });
  const trustFlag = `--ignore-certificate-errors-spki-list=${createHash('sha256').update(publicKey).digest('base64')}`;
  return Object.assign(await Site.start({ key: pem, cert: pem }), { trustFlag });
}
