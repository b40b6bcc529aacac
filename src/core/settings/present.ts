import type { Random } from '../base/time';
import type { Settings } from './settings';

/** What every decision may depend on. Only the queue changes it, before it handles an event. */
export interface Present {
  readonly now: number;
  readonly settings: Settings;
  readonly random: Random;
}
