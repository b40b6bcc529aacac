// Hundreds of histories of a site and its mirror, each against a model of what the user must be able to count on.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { links, page, tagged, X } from '../support/tagged';
import { walk, wrongSums } from '../support/walk';
import { IN_SIGHT, run } from '../support/worker';

const NAMES = ['a', 'b', 'c.pdf', 'd.pdf'];
const name = fc.constantFrom(...NAMES);
const step = fc.record({
  edits: fc.array(fc.tuple(fc.constantFrom('write', 'write', 'drop', 'userDeletes', 'userEdits'), name), {
    maxLength: 3,
  }),
  fate: fc.constantFrom('good', 'good', 'killed', 'killed', 'refused', 'cancelled'),
  after: fc.integer({ min: 1, max: 12 }),
});
const markOf = (one, version) => `[${one} version ${version}]`;

async function play(isInSight, steps) {
  const [versions, counter] = [{ a: 1, 'c.pdf': 1 }, { n: 1 }];
  /** The newest version of each that is saved, those that must be on disk, and the items that the user was told of. */
  const model = { saved: {}, kept: new Set(), listed: new Set() };
  let [fate, cancelAfter, now] = ['good', 0];
  const serve = (url, sent) => {
    if (fate === 'refused') return 403;
    if (fate === 'cancelled' && --cancelAfter === 0)
      now.logic.engine.tell({ kind: 'command', command: { on: 'batch', id: now.batch.id + 1, action: 'cancel' } });
    const bodyOf = (one) =>
      one.endsWith('.pdf')
        ? { type: 'application/pdf', body: `%PDF\0${markOf(one, versions[one])}` }
        : page(one, markOf(one, versions[one]), links('/'));
    const all = Object.keys(versions);
    return tagged({
      '/': page('front', links('/about', ...all.sort())),
      '/about': page('about'),
      ...Object.fromEntries(all.map((one) => [`/${one}`, bodyOf(one)])),
    })(url, sent);
  };
  now = await run(`${X}/`, serve, { take: 'site', ...(isInSight && IN_SIGHT) });
  const { disk } = now;
  const holding = (mark) =>
    [...disk].flatMap(([path, bytes]) => (bytes.includes(mark) && !usersOwn.has(path) ? path : []));
  const usersOwn = new Map();
  const noteSaved = () => {
    for (const [one, version] of Object.entries(versions).filter((entry) => holding(markOf(...entry)).length > 0)) {
      model.saved[one] = version;
      model.kept.add(markOf(one, version));
      model.listed.add(one);
    }
  };
  noteSaved();

  for (const next of steps) {
    for (const [edit, one] of next.edits) {
      const mark = markOf(one, model.saved[one]);
      const [path] = holding(mark);
      if (edit === 'write') versions[one] = ++counter.n;
      else if (edit === 'drop') delete versions[one];
      else if (isInSight && path && versions[one]) {
        model.kept.delete(mark);
        delete model.saved[one];
        if (edit === 'userDeletes') disk.delete(path);
        else usersOwn.set(path, disk.set(path, Buffer.from(`My notes on ${path}`)).get(path));
      }
    }
    const items = Object.keys(versions);
    const expected = {
      added: items.filter((one) => !model.saved[one]).length,
      changed: items.filter((one) => model.saved[one] && model.saved[one] !== versions[one]).length,
      gone: [...model.listed].filter((one) => !versions[one]).length,
    };
    [fate, cancelAfter] = [next.fate, next.after];
    now = await now.again(fate === 'killed' ? next.after : undefined);
    noteSaved();

    for (const [path, bytes] of usersOwn) expect(disk.get(path), 'what the user has changed').toEqual(bytes);
    for (const mark of model.kept) expect(holding(mark), mark).toHaveLength(1);
    if (fate === 'refused') expect(now.batch.checkTrouble).toBe('forbidden');
    if (now.batch.checkTrouble) continue;

    const { reached, dead } = walk(disk, 'x.org/index.html');
    const shown = reached.flatMap((path) => /\[\S+ version \d+\]/.exec(disk.get(path))?.[0] ?? []);
    expect([shown.sort(), dead]).toEqual([
      Object.entries(versions)
        .map((entry) => markOf(...entry))
        .sort(),
      [],
    ]);
    expect(wrongSums(disk).sort()).toEqual([...usersOwn.keys()].sort());
    const counted = (status) =>
      now.rows.filter((row) => status.test(row.status) && NAMES.includes(row.url.slice(X.length + 1))).length;
    // A file that was brought back just before a kill is found as it was, and is then no news.
    if (fate === 'killed' && isInSight) expected.added = Math.min(expected.added, counted(/^saved/));
    expect({ added: counted(/^saved/), changed: counted(/^changed/), gone: counted(/^gone$/) }).toEqual(expected);
    model.listed = new Set(items);
  }
}

test.each([
  ['Downloads', false],
  ['a folder in sight', true],
])(
  'after each good run, %s equals the source and has lost nothing',
  async (_, isInSight) => {
    // A killed worker complains of its closed store.
    for (const level of ['error', 'warn']) vi.spyOn(console, level).mockImplementation(() => {});
    const histories = fc.array(step, { minLength: 2, maxLength: 5 });
    const options = { seed: 26, numRuns: Number(process.env.HISTORIES ?? 120), endOnFailure: true };
    await fc.assert(
      fc.asyncProperty(histories, (steps) => play(isInSight, steps)),
      options,
    );
  },
  240_000,
);
