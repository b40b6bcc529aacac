import { expect, test } from 'vitest';
import { linksOn, NO_LIMITS, Simulation } from '../support/simulation';

const linksWith = (sim, kind) => new Set(sim.effects.flatMap((effect) => (effect.kind === kind ? effect.id : [])));

function troubled(trouble, when) {
  let mended = false;
  let saves = 0;
  const save = () => (!mended && when(++saves) ? { kind: 'trouble', trouble } : undefined);
  const sim = new Simulation({ settings: NO_LIMITS, serve: () => ({ ms: 10 }), saveMs: 100, save })
    .add(linksOn('x', 100))
    .run();
  const mend = () => {
    mended = true;
    return sim.onBatch('resume').run();
  };
  return { sim, mend };
}

test.each(['askWhere', 'diskFull'])('%s holds the batch, keeps the data, and resumes with one click', (trouble) => {
  const { sim, mend } = troubled(trouble, () => true);
  expect(sim.requests.length).toBeLessThan(100);
  expect(linksWith(sim, 'keep').size).toBe(sim.requests.length);
  expect(sim.view()).toMatchObject({ batches: [{ trouble, progress: { left: 100 } }], hostCounts: { needsYou: 1 } });
  expect(mend().view().batches[0].progress.done).toBe(100);
  expect(sim.requests).toHaveLength(100);
});

test('one blocked file holds only itself', () => {
  const { sim, mend } = troubled('blocked', (nth) => nth === 5);
  expect(sim.view().batches[0]).toMatchObject({ trouble: 'blocked', progress: { done: 99, left: 1 } });
  expect(mend().view().batches[0].progress.done).toBe(100);
});

test('a run of blocked files holds the batch', () => {
  const { sim } = troubled('blocked', () => true);
  expect(sim.view().batches[0]).toMatchObject({ state: 'held', trouble: 'blocked' });
  expect(sim.requests.length).toBeLessThan(100);
});

test('a body that could not be staged stops all starts and costs no retry', () => {
  const sim = new Simulation({
    settings: { retries: 0 },
    serve: ({ nth }) => (nth === 1 ? { answer: { kind: 'unstored' } } : {}),
  });
  expect(sim.add(linksOn('x', 3)).run().requests).toHaveLength(1);
  expect(sim.tell({ kind: 'storage', works: true }).run().statuses()).toEqual(['saved', 'saved', 'saved']);
});
