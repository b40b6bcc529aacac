// A run of 401s or 403s is about us, not about the files.
import type { Failure } from '../http/failure';
import type { Batch } from './batch';
import type { Host } from './hosts';
import type { Ledger } from './ledger';
import { batchOf, positionOf } from './link-id';
import { isFailure } from './marks';
import type { LiveLink } from './records';

/** Forbidden files often sit together, so a few in a row prove nothing. */
const RUN_THAT_IS_A_BAN = 5;

export const isForbidding = ({ status }: Failure): boolean => status === 401 || status === 403;

/** Counts a link's failure. If it completes a run, holds the host and queues the run's links again. */
export function holdIfBanned(ledger: Ledger, host: Host, link: LiveLink, failure: Failure): boolean {
  const { record } = host;
  if (!isForbidding(failure) || link.excused || failure.url === undefined) return false;
  if (!record.forbidden.includes(link.id)) record.forbidden.push(link.id);
  if (record.forbidden.length < RUN_THAT_IS_A_BAN && record.hold?.cause !== 'ban') return false;

  record.hold ??= { cause: 'ban', site: new URL(failure.url).origin };
  for (const id of record.forbidden.splice(0)) {
    const mark = ledger.batches.get(batchOf(id))?.markAt(positionOf(id));
    if (id !== link.id && !(mark && isFailure(mark))) continue;
    // If they really are forbidden, they must not hold the host again, so others go first.
    const again = ledger.enliven(id);
    again.excused = true;
    ledger.sendBehind(again);
    ledger.move(again, { is: 'waiting' });
  }
  return true;
}

/** On Resume: what the user earned by visiting a site that held us may now be used. */
export function grantCookies(ledger: Ledger, host: Host): void {
  const { hold } = host.record;
  if (!hold || !('site' in hold)) return;
  host.record.cleared = true;
  if (!hold.visited) return;
  for (const link of ledger.links.values()) {
    if (ledger.hostFor(link.host) === host) trust(ledger, ledger.batchFor(link.id), link.host);
  }
}

/** Lets a batch's links use the cookies of a host's site. */
export function trust(ledger: Ledger, batch: Batch, host: string): void {
  const { record } = batch;
  if (!record.trustedHosts.includes(host)) record.trustedHosts.push(host);
  record.wantCookies = record.wantCookies.filter((other) => other !== host);
  ledger.journal.batch(batch);
}

export function noteWantOfCookies(ledger: Ledger, id: number, { withoutCookies: host }: Failure): void {
  const batch = ledger.batchFor(id);
  const { wantCookies } = batch.record;
  if (host === undefined || wantCookies.includes(host)) return;
  wantCookies.push(host);
  ledger.journal.batch(batch);
}
