// The real queue on a virtual clock, against hosts that are plain functions.
import TinyQueue from 'tinyqueue';
import { newBatch } from '../../src/core/batch/record';
import { judgeBody } from '../../src/core/http/body';
import { headerMap } from '../../src/core/http/hop';
import { readAnnouncement } from '../../src/core/http/quota';
import { judgeRedirect, judgeStatus } from '../../src/core/http/status';
import { batchOf, linkId, positionOf } from '../../src/core/link/id';
import { ListBuilder, readChunk } from '../../src/core/lists/list';
import { outputTraits } from '../../src/core/output/formats';
import { readPage } from '../../src/core/page/parse';
import { Queue } from '../../src/core/queue/queue';
import { RobotsReads } from '../../src/core/queue/robots-reads';
import { DEFAULTS } from '../../src/core/settings/settings';
import { keyOf, keyOf as keyOfLink, keyOfPart } from '../../src/core/take/key';
import { TAKES } from '../../src/core/take/takes';
import { hostOf } from '../../src/core/url/address';
import { overview } from '../../src/core/view/overview';
import { seeded } from './random';

export const NO_LIMITS = { minGapMs: 0, requestsPerSecond: 0 };

export const linksOn = (host, count) => Array.from({ length: count }, (_, nth) => `http://${host}/${nth}`);

export const gapsOf = (requests) => requests.slice(1).map(({ at }, nth) => at - requests[nth].at);

export const NO_MEMORY = { queue: undefined, hosts: [], batches: [], links: [], staged: new Map() };
export const traitsOf = outputTraits;

let readsRobots = true;
const startRead = Reflect.get(RobotsReads.prototype, 'startFor');
RobotsReads.prototype.startFor = function (ticket) {
  return readsRobots && startRead.call(this, ticket);
};

export function pack(urls) {
  const list = new ListBuilder();
  urls.forEach((url, nth) => list.add(nth + 1, url));
  return list.finish();
}

/**
 * A host's reply is `{ ms, status, headers }`, `{ ms, to }` for a redirect, or `{ ms, fault, reached }`.
 * Its head comes with its end, or after `headMs`. One that `lists` addresses is a listing.
 * With a `page` or a `text`, that body is judged as it would be. Nothing at all is a 200 at once.
 */
export function answerFor(job, url, at, given = {}) {
  const { to, unsent = false, fault, code, reached, answer, lists } = given;
  if (answer) return answer;
  if (lists) return { kind: 'passed', as: 'listing', status: 200, finds: admitted(lists) };
  if (fault) return { kind: 'faulted', failure: { cause: fault, code }, reached };
  const reply = hopFor(url, at, given);
  if (to) return judgeRedirect(reply, to, unsent, job.redirects.length);
  if (given.page ?? given.text) {
    const opening = Buffer.from(given.page ?? given.text);
    reply.headers['content-type'] = given.page ? 'text/html' : 'text/plain';
    return judgeBody(
      { redirects: job.redirects, reply, size: opening.length, sha256: given.text, opening },
      job,
      given.page && readPage(opening, reply),
    );
  }
  const capture = { redirects: job.redirects, reply, size: 1, sha256: url, isPage: false, isPacked: false };
  return judgeStatus(reply) ?? { kind: 'delivered', capture };
}

export const admitted = (urls) =>
  [...new Set(urls)].map((url) => ({ link: { url }, key: keyOfLink({ url }, TAKES.listed) }));

export function hopFor(url, at, { to, status = to ? 302 : 200, headers = {} }) {
  return { url, at, status, headers: headerMap(Object.entries(headers).map(([name, value]) => [name, String(value)])) };
}

export class Simulation {
  now = 0;
  requests = [];
  events = [];
  /** Every result in the order it came. */
  results = [];
  effects = [];
  /** Called after each event that the queue has handled. */
  afterStep = () => {};
  #links = new Map();
  #store = {
    indexes: new Map(),
    hosts: new Map(),
    batches: new Map(),
    statuses: new Map(),
    seen: new Map(),
    links: new Map(),
  };
  #flying = new Map();
  #counts = new Map();
  #agenda = new TinyQueue([], (a, b) => a.at - b.at || a.order - b.order);
  #planned = 0;
  #deadline = Infinity;

  /** Learning is off and robots.txt is never read unless they are asked for, so that each rule can be seen alone. */
  constructor({
    settings = {},
    serve = () => ({}),
    robots,
    save = () => undefined,
    saveMs = 0,
    seed = 1,
    stored = {},
    now = 0,
  } = {}) {
    Object.assign(this, { serve, robots, save, saveMs, now });
    const given = {
      settings: { ...DEFAULTS, learn: false, receipts: false, ...settings },
      random: seeded(seed),
      traitsOf,
    };
    this.core = new Queue({ ...NO_MEMORY, ...stored }, given, now);
    this.queue = this.core.view;
  }

  add(urls, options = {}) {
    const { chunks, index } = Array.isArray(urls) ? pack(urls) : urls;
    const id = this.#links.size + 1;
    const links = chunks.flatMap(readChunk);
    const seen = options.take ? [{ first: 0, keys: Float64Array.from(links, (link) => keyOf(link, options)) }] : [];
    const batch = newBatch(id, { folder: 'f', ...options }, { indexes: [index], seen }, this.now);
    this.#links.set(id, links);
    this.#store.indexes.set(id, [index]);
    this.#store.seen.set(id, [...seen]);
    this.#store.batches.set(id, batch.record);
    return this.tell({ kind: 'batch', batch });
  }

  /** The worker ends, and wakes up with what it has stored. `staged` bytes are on disk for each link. */
  restart({ staged = 0 } = {}) {
    const { queue, indexes, hosts, batches, statuses, seen, links } = structuredClone(this.#store);
    const statusesOf = (id) => [...statuses.values()].filter(({ batch }) => batch === id);
    const memory = {
      queue,
      hosts: [...hosts.values()],
      batches: [...batches].map(([id, record]) => ({
        record,
        indexes: indexes.get(id),
        statuses: statusesOf(id),
        seen: seen.get(id),
      })),
      links: [...links.values()],
      staged: new Map([...links.keys()].map((id) => [id, staged])),
    };
    for (const request of this.running) request.end = this.now;
    this.#flying.clear();
    this.core = new Queue(
      memory,
      { settings: this.queue.settings, random: seeded(this.requests.length), traitsOf },
      this.now,
    );
    this.queue = this.core.view;
    return this.tell({ kind: 'time' });
  }

  #commit(changes) {
    const store = this.#store;
    store.queue = changes.queue;
    for (const { id } of changes.results) store.links.delete(id);
    for (const host of changes.hosts) store.hosts.set(host.key, host);
    for (const link of changes.links) store.links.set(link.id, link);
    for (const { record } of changes.batches) store.batches.set(record.id, record);
    for (const chunk of changes.statuses) store.statuses.set(linkId(chunk.batch, chunk.first), chunk);
    for (const { batch, first, chunks, index, keys } of changes.found) {
      this.#links.get(batch).push(...chunks.flatMap(readChunk));
      store.indexes.get(batch).push(index);
      store.seen.get(batch).push({ first, keys });
    }
  }

  /** Has the saving of a page want the parts at `partsOf(url)` first, as the copier does. */
  withParts(partsOf) {
    this.save = ({ id }) => {
      const [batch, { url, role }] = [this.queue.batchOf(id), this.#links.get(batchOf(id))[positionOf(id)]];
      if (role === 'part') return { kind: 'kept', file: { path: '' } };
      const links = partsOf(url).map((one) => ({ url: one, role: 'part', kind: 'other' }));
      const statusOf = (link) =>
        batch.positionOf(keyOfPart(link.url)) === undefined
          ? 'unstarted'
          : batch.table.statusAt(batch.positionOf(keyOfPart(link.url)));
      const parts = links.filter((link) => /started|cancelled/.test(statusOf(link)));
      const copy = { size: 1, parts: { missing: links.filter((link) => statusOf(link) !== 'saved').length } };
      return parts.length > 0 ? { kind: 'wants', parts, lost: [] } : { kind: 'saved', file: { path: '' }, copy };
    };
    return this;
  }

  /** The addresses in a batch's list. */
  urls(batch = 1) {
    return this.#links.get(batch).map(({ url }) => url);
  }

  /** Tells of the end of some work after a time, unless the worker has ended meanwhile. */
  #later(ms, event) {
    const { core } = this;
    this.at(this.now + ms, () => core === this.core && this.tell(event));
  }

  command(command) {
    return this.tell({ kind: 'command', command });
  }

  onLink(position, action, batch = 1) {
    return this.command({ on: 'link', id: linkId(batch, position), action });
  }

  onHost(key, action) {
    return this.command({ on: 'host', key, action });
  }

  onBatch(action, more = {}) {
    return this.command({ on: 'batch', id: 1, action, ...more });
  }

  change(settings) {
    return this.tell({ kind: 'settings', settings: { ...this.queue.settings, ...settings } });
  }

  tell(event) {
    readsRobots = Boolean(this.robots);
    const { effects, deadline } = this.core.handle(event, this.now);
    this.#deadline = deadline;
    const changes = this.core.takeChanges();
    this.#commit(changes);
    this.events.push(...changes.events);
    for (const result of changes.results) this.results.push({ ...result, at: this.now });
    for (const effect of effects) this.#perform(effect);
    this.afterStep(event, changes);
    return this;
  }

  at(time, action) {
    this.#agenda.push({ at: time, order: this.#planned++, action });
    return this;
  }

  /** Jumps from one deadline to the next, until the given time or until nothing is left to happen. */
  run(until = Infinity) {
    for (let steps = 0; steps < 5_000_000; steps++) {
      const due = this.#agenda.peek()?.at ?? Infinity;
      const next = Math.min(due, this.#deadline);
      if (next > until || next === Infinity) {
        if (until < Infinity) this.now = until;
        return this;
      }
      this.now = next;
      if (due <= this.#deadline) this.#agenda.pop().action();
      else this.tell({ kind: 'time' });
    }
    throw new Error('The simulation does not end');
  }

  get running() {
    return [...this.#flying.values()];
  }

  to(host) {
    return this.requests.filter((request) => request.host === host);
  }

  starts(host) {
    return (host ? this.to(host) : this.requests).map(({ at }) => at);
  }

  paths(host) {
    return (host ? this.to(host) : this.requests).map(({ path }) => path.slice(1));
  }

  /** One status for each listed link, repeats included. */
  statuses(id = 1) {
    const { table } = this.queue.batch(id);
    return Array.from({ length: table.counts.size }, (_, position) => table.statusAt(table.original(position)));
  }

  state(host) {
    return this.queue.stateOf(host, this.now);
  }

  view(query = {}) {
    return overview(this.queue, [], { hosts: 100, batches: 10, ...query }, this.now);
  }

  row(host) {
    return this.view().hosts.find(({ key }) => key === host);
  }

  #count(key) {
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    return this.#counts.get(key);
  }

  #perform(effect) {
    const { id, kind } = effect;
    if (kind === 'fetch') return this.#fetch(effect);
    if (kind === 'fetchRobots') return this.#fetchRobots(effect);
    this.effects.push(effect);
    if (kind === 'abort') {
      this.#flying.get(id).end = this.now;
      this.#flying.delete(id);
    } else if (kind === 'write') {
      const outcome = this.write?.(effect) ?? { kind: 'written', written: { archive: { path: 'a.zip' } } };
      this.#later(this.saveMs, { kind: 'writeEnded', id, outcome });
    } else if (kind === 'save') {
      const outcome = this.save(effect) ?? {
        kind: this.queue.batchOf(id).options.saveAs ? 'kept' : 'saved',
        file: { path: String(id) },
      };
      this.#later(this.saveMs, { kind: 'saveEnded', id, outcome });
    }
  }

  #fetchRobots({ id, link, url = new URL('/robots.txt', this.#links.get(batchOf(link))[positionOf(link)].url).href }) {
    const request = { id, url, host: hostOf(url), path: new URL(url).pathname, at: this.now };
    this.requests.push(request);
    this.#flying.set(id, request);
    const { ms = 0, ...answer } = this.robots(request) ?? {};
    this.at(this.now + ms, () => {
      if (this.#flying.get(id) !== request) return;
      this.#flying.delete(id);
      this.tell({ kind: 'robots', id, answer: { kind: 'read', ...answer } });
    });
  }

  #fetch(job) {
    const { id } = job;
    const url = job.url ?? this.#links.get(batchOf(id))[positionOf(id)].url;
    const parsed = new URL(url);
    const host = hostOf(parsed);
    const path = parsed.pathname + parsed.search;
    const request = { id, url, host, path, at: this.now, nth: this.#count(host), attempt: this.#count(url), job };
    this.requests.push(request);
    this.#flying.set(id, request);
    const reply = this.serve(request) ?? {};
    if (reply.headMs !== undefined)
      this.at(this.now + reply.headMs, () => this.#flying.get(id) === request && this.tell({ kind: 'heard', id }));
    this.at(this.now + (reply.ms ?? 0), () => {
      if (this.#flying.get(id) !== request) return;
      const announcement = reply.headers && readAnnouncement(hopFor(url, this.now, reply));
      if (announcement) this.tell({ kind: 'heard', id, announcement });
      this.#flying.delete(id);
      Object.assign(request, { end: this.now, answer: answerFor(job, url, this.now, reply) });
      this.tell({ kind: 'answer', id, answer: request.answer });
    });
  }
}
