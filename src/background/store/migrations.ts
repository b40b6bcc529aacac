// Each migration knows only the two formats that it joins, so a released one never has to change.
import { wrap } from 'idb';

type Fields = Record<string, unknown>;

async function rewrite<Old>(
  transaction: IDBTransaction,
  name: string,
  change: (old: Old) => Fields | undefined,
): Promise<void> {
  const table = transaction.objectStore(name);
  // A page at a time, as there may be a million results.
  for (let range: IDBKeyRange | null = null; ;) {
    const page = (await wrap(table.getAll(range, 2000))) as (Old & Fields)[];
    for (const changed of page.map(change)) if (changed) table.put(changed);
    const last = page.at(-1);
    if (!last) return;
    range = IDBKeyRange.lowerBound(last[String(table.keyPath)], true);
  }
}

function toFormat1({ db }: IDBTransaction): void {
  for (const name of ['singles', 'events', 'claims', 'robots', 'ends', 'bodies']) db.createObjectStore(name);
  for (const name of ['batches', 'lists', 'marks', 'links', 'results', 'intents', 'checkpoints'])
    db.createObjectStore(name, { keyPath: 'id' });
  db.createObjectStore('history', { keyPath: ['folder', 'file.link'] });
  db.createObjectStore('hosts', { keyPath: 'key' });
}

async function toFormat2(transaction: IDBTransaction): Promise<void> {
  const withFolder = (capture: Fields | undefined): Fields | undefined => {
    const { isListing, ...rest } = capture ?? {};
    return capture && { ...rest, folder: isListing ? 'listing' : undefined };
  };
  transaction.db.deleteObjectStore('ends');
  transaction.objectStore('marks').name = 'statuses';

  transaction.objectStore('history').createIndex('identity', ['folder', 'file.identity']);
  transaction.objectStore('history').createIndex('sha256', ['folder', 'file.sha256']);

  const bodies = transaction.objectStore('bodies');
  for (const id of await wrap(bodies.getAllKeys())) {
    bodies.put([await wrap(bodies.get(id))], [id]);
    bodies.delete(id);
  }

  const singles = transaction.objectStore('singles');
  const queue = (await wrap(singles.get('queue'))) as Fields | undefined;
  if (queue) singles.put({ bucket: queue.bucket, outage: queue.network, arrivals: queue.arrivals }, 'queue');

  await rewrite(transaction, 'hosts', (host: Fields & { pace: Fields & { learned: Fields } }) => {
    const { estimateMs, patience, acceptedInRow, noise: share, suspicion } = host.pace.learned;
    const noise = { share, suspicion, accidents: 0 };
    const learned = { estimateMs, patience, acceptedInRow, noise, burst: estimateMs ? 1 : undefined };
    return { ...host, pace: { ...host.pace, learned }, forbidden: undefined };
  });
  await rewrite(transaction, 'results', ({ pack, capture, ...result }: Fields & { capture?: Fields }) =>
    pack === undefined ? undefined : { ...result, archive: pack, capture: withFolder(capture) },
  );
  await rewrite(transaction, 'intents', (intent: Fields & { key: string }) => ({
    ...intent,
    key: intent.key.replace(/^pack /, 'write '),
  }));
  await rewrite(transaction, 'links', (old: Fields & { stage: Fields & { capture?: Fields } }) => {
    const { stage, retriesUsed, refusals, setbacks, renewals: _, reached, ...link } = old;
    const state = stage.capture ? { ...stage, capture: withFolder(stage.capture) } : stage;
    return {
      ...link,
      state,
      tries: { retries: retriesUsed, refusals, setbacks, stale: 0, expired: 0, crashes: 0, reached },
    };
  });
  await rewrite(transaction, 'batches', (old: Fields) => {
    const { id, createdAt, bytes, patientAt, trustedHosts, wantCookies, mayGoLocal, ...rest } = old;
    const { size, tally, flagged, unpacked, unreported, packs, endedAt, packing, paused, hold, subfolders, ...chosen } =
      rest;
    const options = { ...chosen, ...(subfolders ? { take: 'listed', ...subfolders } : {}) };
    const after = paused ? 'paused' : 'fetching';
    const held = hold && (packing ? { is: 'writingHeld', trouble: hold, after } : { is: 'held', trouble: hold });
    return {
      id,
      createdAt,
      bytes,
      patientAt,
      trustedHosts,
      wantCookies,
      mayGoLocal,
      options,
      phase:
        endedAt === undefined || unpacked
          ? held || (packing ? { is: 'writing', after } : { is: after })
          : { is: 'ended', at: endedAt },
      hasNews: unreported,
      cancelled: false,
      written: packs,
      counts: { size, parts: 0, tally, flagged, unwritten: unpacked },
    };
  });
}

async function toFormat3(transaction: IDBTransaction): Promise<void> {
  await rewrite(transaction, 'statuses', ({ id, codes }: { id: number; codes: Uint8Array }) => ({
    id,
    codes: Uint16Array.from(codes, (code) => (code & 63) | ((code & 192) << 8)),
  }));
  await rewrite(transaction, 'lists', (segment: Fields) => ({ ...segment, isOfFormat2: true }));
  // A Look that the worker had ended over was a batch, which nobody could see.
  const batches = (await wrap(transaction.objectStore('batches').getAll())) as { id: number; options: Fields }[];
  for (const { id } of batches.filter(({ options }) => options.take === 'look')) {
    transaction.objectStore('batches').delete(id);
    for (const name of ['lists', 'statuses', 'links', 'results'])
      transaction.objectStore(name).delete(IDBKeyRange.bound(id * 2 ** 20, (id + 1) * 2 ** 20, false, true));
  }
  transaction.db.createObjectStore('siteFiles', { keyPath: ['place', 'path'] });
  transaction.db.createObjectStore('siteBytes');
  transaction.db.createObjectStore('unlisted', { autoIncrement: true });
  transaction.db.createObjectStore('texts');
  const robots = transaction.objectStore('robots');
  for (const host of await wrap(robots.getAllKeys()))
    robots.put({ rules: (await wrap(robots.get(host))) as unknown }, host);
  await chainsToSources(transaction, batches);
  await rewrite(transaction, 'checkpoints', ({ parts, ...rest }: Fields) => ({ ...rest, blocks: parts }));
  await rewrite(
    transaction,
    'batches',
    ({ isCompared, ...old }: Fields & { counts: { tally: { leftOut?: number } } }) => ({
      ...old,
      comparison: isCompared ? { stage: 'done' } : undefined,
      counts: { ...old.counts, leftOut: { unstated: old.counts.tally.leftOut ?? 0 } },
    }),
  );
}

/** Until format 3, each check knew only the batch before it. Those that descend from one batch become one source. */
async function chainsToSources(transaction: IDBTransaction, batches: { id: number; options: Fields }[]): Promise<void> {
  const sources = transaction.db.createObjectStore('sources', { keyPath: 'id' });
  for (const name of ['members', 'readings']) transaction.db.createObjectStore(name);
  const singles = transaction.objectStore('singles');
  const watches = ((await wrap(singles.get('watches'))) ?? []) as { batch: number; period: string }[];
  singles.delete('watches');

  const [roots, chains] = [new Map<number, number>(), new Map<number, number[]>()];
  for (const batch of batches) {
    const { after, goneBefore: _, ...again } = (batch.options.again ?? {}) as Fields & { after?: number };
    const root = roots.get(after ?? 0) ?? batch.id;
    roots.set(batch.id, root);
    chains.set(root, [...(chains.get(root) ?? []), batch.id]);
    if (after !== undefined)
      transaction
        .objectStore('batches')
        .put({ ...batch, options: { ...batch.options, again: { ...again, source: root } } });
  }
  for (const [id, chain] of chains) {
    const period = watches.find(({ batch }) => chain.includes(batch))?.period;
    const isChecked = batches.some((one) => one.id === chain.at(-1) && one.options.again);
    if (period ?? isChecked) sources.put({ id, batch: chain.at(-1), spent: chain.slice(0, -1), runs: [], period });
  }
}

/** Until format 3, a link's role showed in which of its fields it had. */
export function linkOfFormat2<Link extends object>(old: Link): Link {
  const { root, inIndex, part, depth, scope, isFile, forPicture, list, dryPages, startsAs, ...rest } = old as Fields;
  const as = (role: Fields): Link => ({ ...rest, ...role }) as Link;
  if (part) return as({ role: 'part', kind: part });
  if (list) return as({ role: 'piece', list, dryPieces: 0, dryPages });
  if (root) return as({ role: 'entry', of: 'tree', root, inIndex });
  if (isFile)
    return as({ role: 'entry', of: depth === undefined ? 'record' : 'list', isRestricted: startsAs === 'restricted' });
  if (forPicture) return as({ role: 'viewer', depth: depth ?? 0 });
  if (depth === undefined) return as({});
  const isListed = Object.keys(rest).some((name) => /^(identity|stamp|checksum|mirrors|size)$/.test(name));
  return isListed
    ? as({ role: 'entry', of: 'list', mayBePage: true })
    : as({ role: 'crawled', depth, scope, dryPages });
}

/** Entry n takes the store from format n to format n + 1. */
export const MIGRATIONS: ((transaction: IDBTransaction) => Promise<void> | void)[] = [toFormat1, toFormat2, toFormat3];
