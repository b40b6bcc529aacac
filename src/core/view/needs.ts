import type { Ledger } from '../queue/ledger';
import type { BatchRecord, Hold, SaveTrouble } from '../queue/records';
import { standingOf } from './host-rows';

export type Need = { host: string; hold: Hold } | { batch: BatchRecord; trouble: SaveTrouble };

/** All that is held until the user acts. */
export function needs(ledger: Ledger): Need[] {
  const troubles = new Map<BatchRecord, SaveTrouble>();
  for (const { id, stage } of ledger.links.values())
    if (stage.is === 'held') troubles.set(ledger.batchFor(id).record, stage.trouble);
  for (const { record } of ledger.batches.values()) if (record.hold) troubles.set(record, record.hold);

  const found: Need[] = Array.from(troubles, ([batch, trouble]) => ({ batch, trouble }));
  for (const host of ledger.hosts.all()) {
    const { key, hold } = host.record;
    if (hold && standingOf(ledger, host).state === 'needsYou') found.push({ host: key, hold });
  }
  return found;
}
