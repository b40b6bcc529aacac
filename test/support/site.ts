// A real server on loopback that plays any number of hosts and logs what it is asked.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createSecureServer } from 'node:http2';
import { setTimeout as sleep } from 'node:timers/promises';

export const MB = 1024 * 1024;
export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** Bytes that depend on the key alone, so that a saved file can be checked against its link. */
export const bytesFor = (key, size = 3000) => createHash('shake256', { outputLength: size }).update(key).digest();

export const bytesOf = (link) => bytesFor(link.replace(/^\w+:\/\/([^:/]+):\d+/, '$1'));

export class Site {
  log = [];
  #handlers = new Map();
  #counts = new Map();
  #sockets = new Set();

  /** With a key and certificate it speaks HTTPS and HTTP/2. */
  static async start(tls) {
    const site = new Site();
    const handle = (request, response) => void site.#handle(request, response);
    site.server = tls
      ? createSecureServer({ ...tls, allowHTTP1: true }, handle)
      : createServer({ keepAliveTimeout: 120_000 }, handle);
    site.server.on('connection', (socket) => site.#sockets.add(socket));
    await once(site.server.listen(0, '127.0.0.1'), 'listening');
    return Object.assign(site, { scheme: tls ? 'https' : 'http', port: site.server.address().port });
  }

  url(host, path) {
    return `${this.scheme}://${host}:${this.port}${path}`;
  }

  links(host, count) {
    return Array.from({ length: count }, (_, nth) => this.url(host, `/${host.split('.')[0]}${nth}.pdf`));
  }

  /** Without a handler, a host has a file at every path. The host `*` stands for all others. */
  on(host, handler) {
    this.#handlers.set(host, handler);
  }

  asked(host) {
    return this.log.filter((request) => request.host === host && request.path !== '/robots.txt');
  }

  stop() {
    for (const socket of this.#sockets) socket.destroy();
    this.server.close();
  }

  #count(key) {
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    return this.#counts.get(key);
  }

  #handle(request, response) {
    const { headers, url: path, httpVersion } = request;
    const host = (headers.host ?? headers[':authority']).replace(/:\d+$/, '');
    const send = (status, head = {}, body = '') => response.writeHead(status, head).end(body);
    if (path === '/favicon.ico') return send(404);
    const entry = { host, path, headers, httpVersion, at: Date.now(), sent: 0 };
    this.log.push(entry);
    response.on('close', () => Object.assign(entry, { status: response.statusCode, closed: true }));

    const file = (head = {}, body = bytesFor(host + path)) =>
      send(200, { 'content-type': 'application/pdf', ...head, 'content-length': body.length }, body);
    const page = (html, head = {}) => send(200, { 'content-type': 'text/html; charset=utf-8', ...head }, html);
    const tools = {
      ...entry,
      response,
      send,
      file,
      page,
      ranged: (body, options) => ranged(entry, response, body, options),
    };
    if (path === '/robots.txt') return (this.#handlers.get(`${host}/robots.txt`) ?? (() => send(404)))(tools);
    const handler = this.#handlers.get(host) ?? this.#handlers.get('*') ?? (() => file());
    return handler({ ...tools, nth: this.#count(host), attempt: this.#count(host + path) });
  }
}

/** Serves a body with Range support. At byte `stopAt` it hangs, or with `cut`, drops the connection. */
async function ranged(entry, response, body, { etag = '"v1"', stopAt = body.length, cut = false } = {}) {
  const from = entry.headers['if-range'] === etag ? Number(/\d+/.exec(entry.headers.range)) : 0;
  const range = from > 0 ? { 'content-range': `bytes ${from}-${body.length - 1}/${body.length}` } : {};
  response.writeHead(from > 0 ? 206 : 200, { etag, 'content-length': body.length - from, ...range });
  for (let at = from; at < stopAt && !entry.closed; at += MB) {
    const piece = body.subarray(at, Math.min(at + MB, stopAt));
    await new Promise((written) => response.write(piece, written));
    entry.sent += piece.length;
  }
  if (stopAt === body.length) response.end();
  else if (cut) await sleep(500).then(() => response.destroy());
}
