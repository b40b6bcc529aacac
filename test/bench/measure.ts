import { Browser } from '../support/browser';
import { Site } from '../support/site';

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export const round = (value, digits = 2) => Number(value.toFixed(digits));

/** How long something takes, in seconds. */
export async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Gives a fresh browser and site to one measurement. */
export async function onStage(work, launchWith) {
  const [site, mosey] = [await Site.start(), new Browser()];
  try {
    return await work(await mosey.launch(launchWith), site);
  } finally {
    await mosey.stop();
    site.stop();
  }
}

/** `count` links over up to 1,000 hosts, sorted by host. */
export function spread(site, count) {
  const hosts = Math.min(1000, Math.ceil(count / 10));
  return Array.from({ length: hosts }, (_, nth) => site.links(`h${nth}.test`, count / hosts)).flat();
}
