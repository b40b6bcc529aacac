import { createHash } from 'node:crypto';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { DiskStaging } from '../../src/background/staging/disk-staging';
import { Bandwidth } from '../../src/background/transfer/bandwidth';
import { transfer } from '../../src/background/transfer/transfer';
import { DEFAULTS } from '../../src/core/settings/settings';
import { takeOf } from '../../src/core/take/takes';
import { bodyOf, MemoryBlocks, NO_STORE } from '../support/memory-blocks';
import { sameThread } from '../support/same-thread';
import { bytesFor, MB, sha256 } from '../support/site';

afterEach(() => vi.useRealTimers());

const FILE = bytesFor('file', 1000);
const OTHER = bytesFor('other', 1000);

/** One link's transfers. Each call of `ask` gets the reply that it is given. */
async function link() {
  const blocks = new MemoryBlocks();
  const staging = await DiskStaging.open(NO_STORE, blocks, () => true);
  const asked = [];
  const ask = ({ status = 200, headers = {}, chunks = [FILE], ending, send, spend = async () => {} }) => {
    const reply = async (request, signal) => {
      asked.push(request.headers);
      return { is: 'reply', reply: { url: request.url, at: 0, status, headers }, body: bodyOf(chunks, ending, signal) };
    };
    const ports = {
      staging,
      readers: sameThread(),
      send: send ?? reply,
      timeouts: () => DEFAULTS,
      progressed: () => {},
      heard: () => {},
      spend,
    };
    return transfer(
      {
        id: 1,
        asking: { link: { url: 'http://x/a.iso' }, take: takeOf({}), choices: {}, redirects: [] },
        request: { url: 'http://x/a.iso', headers: {} },
      },
      ports,
      new AbortController().signal,
    );
  };
  const cut = (headers) =>
    ask({ headers: { 'content-length': '1000', ...headers }, chunks: [FILE.subarray(0, 400)], ending: 'breaks' });
  const staged = async () => sha256(Buffer.from(await new Blob([await staging.read(1)]).arrayBuffer()));
  return { ask, cut, asked, staged, blocks };
}

const rest = (range, more = { etag: '"1"' }) => ({
  status: 206,
  headers: { 'content-range': `bytes ${range}`, ...more },
  chunks: [FILE.subarray(400)],
});

describe('resuming', () => {
  const DATED = { 'last-modified': 'Fri, 01 Jan 2027 00:00:00 GMT', date: 'Fri, 01 Jan 2027 01:00:00 GMT' };

  test.each([
    [{ etag: '"1"' }, '"1"'],
    [DATED, DATED['last-modified']],
  ])('a cut body with %o goes on where it stopped', async (headers, validator) => {
    const { ask, cut, asked, staged } = await link();
    expect(await cut(headers)).toMatchObject({ kind: 'faulted', failure: { cause: 'cut' }, reached: 400 });
    expect((await ask(rest('400-999/1000', headers))).capture).toMatchObject({ size: 1000, sha256: sha256(FILE) });
    expect(asked[1]).toEqual({ range: 'bytes=400-', 'if-range': validator });
    expect(await staged()).toBe(sha256(FILE));
  });

  test.each([
    {},
    { etag: 'W/"1"', ...DATED },
    { etag: '"1"', 'content-encoding': 'gzip' },
    { ...DATED, date: DATED['last-modified'] },
  ])('one with %o starts over', async (headers) => {
    const { ask, cut, asked, staged } = await link();
    await cut(headers);
    await ask({});
    expect([asked[1], await staged()]).toEqual([{}, sha256(FILE)]);
  });

  test('a changed file or an ignored Range gives the new bytes alone', async () => {
    const { ask, cut, staged } = await link();
    await cut({ etag: '"1"' });
    expect((await ask({ chunks: [OTHER] })).capture.sha256).toBe(sha256(OTHER));
    expect(await staged()).toBe(sha256(OTHER));
  });

  test.each([
    rest('0-999/1000'),
    rest('400-799/1000'),
    rest('400-1199/1200'),
    rest('400-999/*'),
    rest('400-999/1000', { etag: '"2"' }),
    rest('400-999/1000', {}),
    { status: 416 },
  ])('a reply that does not fit is dropped with what was staged: %#', async (reply) => {
    const { ask, cut, asked } = await link();
    await cut({ etag: '"1"' });
    expect(await ask(reply)).toEqual({ kind: 'unresumed' });
    await ask({});
    expect(asked[2]).toEqual({});
  });

  test('the tail of a file under a 200 is not taken for the file', async () => {
    const { ask, cut } = await link();
    const tail = { ...rest('400-999/1000'), status: 200 };
    expect((await ask(tail)).failure.cause).toBe('cut');
    await cut({ etag: '"1"' });
    expect((await ask(tail)).capture.sha256).toBe(sha256(FILE));
  });

  test('blocks that a power cut left short are not built on', async () => {
    const { ask, cut, asked, blocks } = await link();
    await cut({ etag: '"1"' });
    blocks.folders.set(1, [new Uint8Array(0)]);
    await ask({});
    expect(asked[1]).toEqual({});
  });
});

test.each([1000, MB / 2, MB / 2 + 1, 8 * MB, 17 * MB])(
  'a body of %i bytes is staged whole, on disk only if large',
  async (size) => {
    const { ask, staged, blocks } = await link();
    const body = bytesFor('sized', size);
    const { capture } = await ask({ chunks: [body.subarray(0, 7), body.subarray(7)] });
    expect([capture.sha256, await staged(), blocks.folders.size]).toEqual([
      sha256(body),
      sha256(body),
      Number(size > MB / 2),
    ]);
  },
);

test('a body that ends quietly before its stated length is cut', async () => {
  expect((await (await link()).ask({ headers: { 'content-length': '1001' } })).failure.cause).toBe('cut');
});

describe('stated digests', () => {
  const forms = (body) => {
    const digest = (algorithm, encoding = 'base64') => createHash(algorithm).update(body).digest(encoding);
    return [
      { 'repr-digest': `sha-256=:${digest('sha256')}:` },
      { 'content-digest': `crc32c=:AAAA:, sha-512=:${digest('sha512')}:` },
      { digest: `SHA=${digest('sha1')}` },
      { digest: `sha-256=${digest('sha256', 'hex')}` },
      { 'content-md5': digest('md5') },
      { 'x-goog-hash': `crc32c=AAAAAA==, md5=${digest('md5')}` },
      { 'x-amz-checksum-sha256': digest('sha256'), 'x-amz-checksum-type': 'FULL_OBJECT' },
      { 'x-amz-checksum-sha1': digest('sha1') },
      { 'content-md5': digest('md5', 'hex').toUpperCase() },
    ];
  };
  const verdict = async (headers) => {
    const { kind, failure } = await (await link()).ask({ headers });
    return failure?.cause ?? kind;
  };

  test.each(forms(FILE))('%o passes', async (headers) => expect(await verdict(headers)).toBe('delivered'));
  test.each(forms(OTHER))('%o fails', async (headers) => expect(await verdict(headers)).toBe('digest'));
  test.each([
    { 'content-md5': 'abc' },
    { digest: 'sha-256=???' },
    { ...forms(OTHER)[0], 'content-encoding': 'br' },
    { 'x-goog-hash': 'crc32c=AAAAAA==', 'x-goog-stored-content-encoding': 'gzip' },
    { 'x-amz-checksum-crc32': 'AAAAAA==-3' },
    { 'x-amz-checksum-crc32': 'AAAAAA==', 'x-amz-checksum-type': 'COMPOSITE' },
  ])('%o is ignored', async (headers) => expect(await verdict(headers)).toBe('delivered'));

  // The check values of the CRC catalogue, which are those of these nine digits.
  test.each([
    ['x-amz-checksum-crc32', '', 'cbf43926'],
    ['x-amz-checksum-crc32c', '', 'e3069283'],
    ['x-amz-checksum-crc64nvme', '', 'ae8b14860a799888'],
    ['x-goog-hash', 'crc32c=', 'e3069283'],
  ])('%s is checked', async (name, prefix, hex) => {
    const headers = {
      [name]: prefix + Buffer.from(hex, 'hex').toString('base64'),
      'content-disposition': 'filename=a.txt',
    };
    const { ask } = await link();
    expect((await ask({ headers, chunks: [Buffer.from('123456789')] })).kind).toBe('delivered');
    expect((await ask({ headers, chunks: [Buffer.from('123456780')] })).failure.cause).toBe('digest');
  });
});

describe('timeouts', () => {
  test('headers may take a minute and no more', async () => {
    const { ask } = await link();
    vi.useFakeTimers({ now: 0 });
    const send = (_, signal) =>
      new Promise((resolve) => signal.addEventListener('abort', () => resolve({ is: 'error' })));
    const answer = ask({ send });
    await vi.runAllTimersAsync();
    expect([(await answer).failure.cause, Date.now()]).toEqual(['timeout', 60_000]);
  });

  test('a body may trickle for ever, but not stand still for a minute', async () => {
    const { ask } = await link();
    vi.useFakeTimers({ now: 0, toFake: ['setTimeout', 'clearTimeout', 'Date'] });
    let drops = 0;
    const send = async ({ url }, signal) => {
      const start = (stream) => signal.addEventListener('abort', () => stream.error(signal.reason));
      const pull = (stream) => {
        if (drops++ < 5) setTimeout(() => stream.enqueue(new Uint8Array(1)), 59_000);
      };
      return {
        is: 'reply',
        reply: { url, at: 0, status: 200, headers: {} },
        body: new ReadableStream({ type: 'bytes', start, pull }, { highWaterMark: 0 }),
      };
    };
    const answer = ask({ send });
    while (drops === 0) await new Promise(setImmediate);
    await vi.runAllTimersAsync();
    expect([await answer, Date.now()]).toEqual([
      { kind: 'faulted', failure: { cause: 'timeout' }, reached: 5 },
      5 * 59_000 + 60_000,
    ]);
  });
});

test("a refused reply's body is released", async () => {
  const cancel = vi.fn();
  const send = async ({ url }) => ({
    is: 'reply',
    reply: { url, at: 0, status: 429, headers: {} },
    body: new ReadableStream({ type: 'bytes', cancel }),
  });
  expect((await (await link()).ask({ send })).kind).toBe('refused');
  expect(cancel).toHaveBeenCalled();
});

test.each([200, 403, 503])('a bot check under %i is found in the page', async (status) => {
  const page = Buffer.from('<!doctype html><script id="anubis_challenge" type="application/json">{}</script>');
  const answer = await (await link()).ask({ status, headers: { 'content-type': 'text/html' }, chunks: [page] });
  expect(answer).toEqual({ kind: 'challenged', status, url: 'http://x/a.iso' });
});

test('the bandwidth cap is shared, and waiting for it never counts as a stall', async () => {
  const [one, two] = [await link(), await link()];
  vi.useFakeTimers({ now: 0, toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'] });
  const bandwidth = new Bandwidth(() => 10);
  let answers;
  void Promise.all([one, two].map(({ ask }) => ask({ spend: (bytes, signal) => bandwidth.spend(bytes, signal) }))).then(
    (all) => (answers = all),
  );
  while (!answers) await new Promise(setImmediate).then(() => vi.advanceTimersToNextTimerAsync());
  expect(answers.map(({ kind }) => kind)).toEqual(['delivered', 'delivered']);
  expect(Date.now() / 1000).toBeCloseTo(200, 0);
});

test.each([1000, 9 * MB])('a body of %i bytes is not staged on a disk that is nearly full', async (size) => {
  const { ask, blocks } = await link();
  blocks.free = 20 * MB;
  await expect(ask({ chunks: [bytesFor('sized', size)] })).rejects.toMatchObject({
    message: 'The disk is nearly full',
  });
  expect(blocks.folders.size).toBe(0);
});
