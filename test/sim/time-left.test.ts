import { expect, test } from 'vitest';
import { median } from '../bench/measure';
import { FAMILIES } from '../support/limiters';
import { forecastError } from '../support/pace-trial';
import { linksOn, Simulation } from '../support/simulation';

const forecast = (sim) => sim.view().batches[0].forecast;

test.each(['No burst', 'Token bucket', 'Fixed window', 'Sliding window', 'One connection only'])(
  '%s: within 15% once a fifth is done',
  (family) => {
    const errors = Array.from({ length: 9 }, (_, seed) => forecastError({ draw: FAMILIES[family], seed, files: 1000 }));
    expect(median(errors)).toBeLessThanOrEqual(0.15);
  },
);

test('it names the host that decides, and counts its penalty', () => {
  const serve = ({ host, nth }) => (host === 'b' && nth === 2 ? { status: 429, headers: { 'retry-after': 600 } } : {});
  const sim = new Simulation({ serve }).add([...linksOn('a', 200), ...linksOn('b', 20)]);
  expect(forecast(sim.run(100)).host).toBe('a');
  const { host, endsAt } = forecast(sim.run(5000));
  expect(host).toBe('b');
  expect(endsAt / sim.run().now).toBeCloseTo(1, 1);
});

test('it names none where the overall rate decides', () => {
  const sim = new Simulation().add(Array.from({ length: 200 }, (_, nth) => linksOn(`h${nth}`, 10)).flat());
  const { host, endsAt } = forecast(sim.run(20_000));
  expect(host).toBeUndefined();
  expect(endsAt / sim.run().now).toBeCloseTo(1, 1);
});

test('it sees a slow target behind a redirect, and is not thrown by a pause', () => {
  const sim = new Simulation({
    settings: { rules: [{ pattern: 'cdn', minGapMs: 3000 }] },
    serve: ({ host, path }) => (host === 'a' ? { to: `http://cdn${path}?s` } : {}),
  });
  sim
    .add(linksOn('a', 200))
    .run(120_000)
    .onBatch('pause')
    .run(4e6)
    .onBatch('resume')
    .run(4e6 + 30_000);
  const [{ endsAt }, from] = [forecast(sim), sim.now];
  expect(Math.abs((endsAt - from) / (sim.run().now - from) - 1)).toBeLessThan(0.15);
});
