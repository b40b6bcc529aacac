// A real nginx that gives each client three hosts of its own, with limits that it does not announce.
import { spawn } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { until } from '../support/browser';
import { bytesFor, Site } from '../support/site';

const HOSTS = [
  { rule: 'rate=60r/m', burst: 'burst=5 nodelay', status: 429, files: 120 },
  { rule: 'rate=40r/m', burst: '', status: 429, files: 77 },
  { rule: 'rate=80r/m', burst: 'burst=2 nodelay', status: 503, files: 155 },
];
/** Each host needs this long at the fastest pace that it allows. */
export const IDEAL_SECONDS = 114;

export async function startNginx(program, clients) {
  const folder = mkdtempSync(join(tmpdir(), 'mosey-nginx-'));
  chmodSync(folder, 0o755);
  mkdirSync(join(folder, 'files'));
  const spare = await Site.start();
  spare.stop();

  const address = (client, host) => `127.0.0.${10 + client * HOSTS.length + host}`;
  const paths = HOSTS.map(({ files }, host) => Array.from({ length: files }, (_, nth) => `/${host}-${nth}.pdf`));
  for (const path of paths.flat()) writeFileSync(join(folder, 'files', path), bytesFor(path, 20_000));
  const servers = Array.from({ length: clients }, (_, client) =>
    HOSTS.map(
      ({ rule, burst, status }, host) => `
        limit_req_zone $server_addr zone=z${client}_${host}:64k ${rule};
        server {
          listen ${address(client, host)}:${spare.port}; root files; access_log ${client}.log brief;
          limit_req zone=z${client}_${host} ${burst}; limit_req_status ${status};
        }`,
    ),
  );
  const http = `default_type application/pdf; access_log off; log_format brief '$msec $status $server_addr $uri'; ${servers.flat().join('')}`;
  writeFileSync(join(folder, 'nginx.conf'), `daemon off; pid pid; events {} http { ${http} }`);
  const nginx = spawn(program, ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log'], { stdio: 'ignore' });
  process.once('exit', () => nginx.kill());
  await until(() => existsSync(join(folder, 'pid')), 5);

  return {
    address,
    linksFor: (client) =>
      paths.flatMap((own, host) => own.map((path) => `http://${address(client, host)}:${spare.port}${path}`)),
    requestsOf: (client) =>
      readFileSync(join(folder, `${client}.log`), 'utf8')
        .trim()
        .split('\n')
        .map((row) => row.split(' '))
        .map(([at, status, host, path]) => ({
          at: Number(at),
          refused: status === '429' || status === '503',
          served: status === '200',
          host,
          path,
        })),
    stop() {
      nginx.kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
