// No reader may take more steps than its input's length allows. Steps are counted, not timed: the engine counts each block
// that runs, and a search through an array counts its length. `scripts/check-regexes.mjs` covers regular expressions.
import { Session } from 'node:inspector/promises';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';

const session = new Session();
session.connect();
await session.post('Profiler.enable');
// Only what is loaded after this is counted.
await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
const { READERS } = await import('../support/readers');
afterAll(() => session.disconnect());

async function stepsOf(work) {
  let scanned = 0;
  const real = ['includes', 'indexOf', 'lastIndexOf'].map((name) => [name, Array.prototype[name]]);
  await session.post('Profiler.takePreciseCoverage');
  for (const [name, search] of real)
    Array.prototype[name] = function (...all) {
      scanned += this.length;
      return search.apply(this, all);
    };
  await work().finally(() => real.forEach(([name, search]) => (Array.prototype[name] = search)));
  const { result } = await session.post('Profiler.takePreciseCoverage');
  const ranges = result
    .filter(({ url }) => url.includes('/src/core/'))
    .flatMap(({ functions }) => functions.flatMap((one) => one.ranges));
  return ranges.reduce((sum, { count }) => sum + count, scanned);
}

test.each(Object.keys(READERS))('%s takes steps in step with its input', async (name) => {
  const { pieces, read } = READERS[name];
  const some = (maxLength) => fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength });
  const inputs = fc.tuple(some(3), some(4));
  await fc.assert(
    fc.asyncProperty(inputs, async ([start, motif]) => {
      const textOf = (times) =>
        start.join('') + Array.from({ length: times }, (_, nth) => motif.join('').replaceAll('№', nth)).join('');
      const [few, many] = [await stepsOf(() => read(textOf(300))), await stepsOf(() => read(textOf(1200)))];
      expect(few).toBeGreaterThan(0);
      // Four times the input. Quadratic work would take sixteen times the steps.
      expect(many).toBeLessThan(6 * few + 20_000);
    }),
    { seed: 22, numRuns: Number(process.env.FUZZ_RUNS ?? 25), endOnFailure: true },
  );
});
