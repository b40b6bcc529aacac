// How far off the panel's time left is once a fifth of a batch is done.
import { FAMILIES } from '../support/limiters';
import { forecastError } from '../support/pace-trial';
import { median } from './measure';

export function timeLeft(floor) {
  console.log('| Family | Median error | Seeds within 15% |\n|---|---|---|');
  for (const [family, draw] of Object.entries(FAMILIES)) {
    const errors = Array.from({ length: 60 }, (_, nth) =>
      forecastError({ draw, seed: 50_000 + nth, files: 1000, retryAfter: nth % 2 === 1 }),
    );
    console.log(
      `| ${family} | ${Math.round(100 * median(errors))}% | ${errors.filter((error) => error <= 0.15).length} of ${errors.length} |`,
    );
    // Nothing shows beforehand that a limit is going to change, or when the next lockout will come.
    if (!/^(Limit|Lockout)/.test(family)) floor(median(errors) <= 0.15, `${family} within 15%`);
  }
}
