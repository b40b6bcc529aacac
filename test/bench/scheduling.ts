// The queue alone, on the virtual clock: every link is started, answered and saved, and its changes are taken.
import { newBatch } from '../../src/core/batch/record';
import { Queue } from '../../src/core/queue/queue';
import { DEFAULTS } from '../../src/core/settings/settings';
import { seeded } from '../support/random';
import { answerFor, linksOn, NO_MEMORY, pack, traitsOf } from '../support/simulation';
import { median, round, seconds } from './measure';

const HOSTS = 1000;
const REQUEST_MS = 100;
const delivered = answerFor({ redirects: [] }, 'http://x/', 0);
const saved = { kind: 'saved', file: { path: '' } };

function schedule(index) {
  const queue = new Queue(NO_MEMORY, { settings: DEFAULTS, random: seeded(1), traitsOf }, 0);
  const [answers, saves] = [[], []];
  let now = 0;
  let event = { kind: 'batch', batch: newBatch(1, { folder: '' }, { indexes: [index], seen: [] }, 0) };
  while (now < Infinity) {
    const { effects, deadline } = queue.handle(event, now);
    queue.takeChanges();
    for (const { kind, id } of effects) {
      if (kind === 'fetch') answers.push({ kind: 'answer', id, answer: delivered, at: now + REQUEST_MS });
      if (kind === 'fetchRobots') answers.push({ kind: 'robots', id, answer: { kind: 'read' }, at: now + REQUEST_MS });
      if (kind === 'save') saves.push({ kind: 'saveEnded', id, outcome: saved, at: now });
    }
    event = saves.shift() ?? (answers[0]?.at <= deadline ? answers.shift() : { kind: 'time', at: deadline });
    now = event.at;
  }
  if (queue.view.batch(1).table.progress.done !== index.entries.length) throw new Error('Not every link was saved');
}

export async function scheduling(floor) {
  const times = [];
  for (const count of [10_000, 100_000]) {
    const { index } = pack(Array.from({ length: HOSTS }, (_, nth) => linksOn(`h${nth}`, count / HOSTS)).flat());
    const runs = [];
    for (let run = 0; run < 5; run++) runs.push(await seconds(() => schedule(index)));
    times.push(median(runs));
    console.log(`${count} links over ${HOSTS} hosts: ${round(times.at(-1), 3)} s (median of 5)`);
  }
  floor(times[1] < 2 && times[1] <= 15 * times[0], '100,000 links in under 2 s, and at most 15 times 10,000');
}
