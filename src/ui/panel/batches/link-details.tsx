import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import type { LinkRow } from '../../../core/view/link-rows';
import { t, type Key } from '../../../words/catalog';
import { describeAttempt, describeLacks, describeLink } from '../../../words/links';
import { Action } from '../../shared/action';
import { Facts } from '../../shared/facts';
import { showInFolder } from '../../shared/show-in-folder';
import { now, order } from '../state';

export function LinkDetails({ row, isInDownloads }: { row: LinkRow; isInDownloads: boolean }): JSX.Element {
  const { id, url, file, failure, attempts } = row;
  const facts: [Key, string | false | undefined][] = [
    ['address', url],
    ['byWayOf', file?.via?.join('\n')],
    ['finalAddress', file?.url !== url && file?.url],
    ['stoppedAt', failure?.url !== url && failure?.url],
    ['savedAs', !row.unwritten && (row.archive ?? file?.path)],
    ['olderVersions', file?.older?.map(({ path }) => path).join('\n')],
    ['missingParts', row.parts && describeLacks(row.parts)],
    ['sha256', file?.sha256],
    ['attempts', attempts.map((attempt) => describeAttempt(attempt, now.peek())).join('\n')],
  ];
  return (
    <section class="stack link-details" aria-label={t('details')}>
      <p>{describeLink(row, now.value)}</p>
      <div class="row wrap">
        {file && isInDownloads && !row.unwritten && (
          <Action verb="showInFolder" onClick={() => void showInFolder(row.archive ?? file.path)} />
        )}
        {failure && failure.cause !== 'local' && (
          <Action verb="openIt" onClick={() => void browser.tabs.create({ url: failure.url ?? url })} />
        )}
        {row.actions.map((action) => (
          <Action key={action} verb={action} onClick={() => order({ on: 'link', id, action })} />
        ))}
      </div>
      <Facts facts={facts} />
    </section>
  );
}
