import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import type { LinkStatus } from '../../../core/link/status';
import type { BatchAction } from '../../../core/queue/commands';
import type { Choices } from '../../../core/take/takes';
import { isStoppedByNofollow, type BatchRow } from '../../../core/view/batch-rows';
import type { LinkFilter } from '../../../core/view/link-rows';
import { askToWrite } from '../../../platform/chosen-folders';
import { ask } from '../../../platform/messages/ask';
import { DOWNLOAD_SETTINGS } from '../../../platform/panel';
import { counted, line, t } from '../../../words/catalog';
import { formatBytes } from '../../../words/units';
import { Notice } from '../../shared/notice';
import { Action } from '../../shared/action';
import { showInFolder } from '../../shared/show-in-folder';
import { act, order } from '../state';
import { LeftOut } from './left-out';

const DEAD: LinkStatus[] = ['notFound', 'network', 'certificate', 'timeout'];
const COOKIE_QUESTIONS_SHOWN = 3;

interface Props {
  batch: BatchRow;
  /** The user has asked to cancel a batch whose archive is still to be written. */
  cancelling: boolean;
  onDecided: () => void;
  onShow: (filter: LinkFilter) => void;
}

/** What a batch has to tell or ask the user, each with the button that deals with it. */
export function BatchNotices({ batch, cancelling, onDecided, onShow }: Props): JSX.Element {
  const { id, trouble, flagged, unwritten, tally } = batch;
  const command = (action: BatchAction): void => {
    order({ on: 'batch', id, action });
    onDecided();
  };
  const takeAgain = (statuses: LinkStatus[], choices: Choices): void =>
    act(ask('takeAgain', { batch: id, statuses, choices }));
  const dead = DEAD.reduce((sum, status) => sum + (tally[status] ?? 0), 0);
  const { partial = 0, shell = 0, beyond = 0, savedList = 0 } = tally;
  const unfollowed = (isStoppedByNofollow(batch) && batch.leftOut.nofollowPage) || 0;
  const settingsPage = trouble === 'askWhere' ? DOWNLOAD_SETTINGS : undefined;

  return (
    <>
      {cancelling && unwritten > 0 && (
        <Notice text={t('cancelQuestion', counted('files', unwritten))}>
          <Action verb="saveNow" onClick={() => command('cancel')} />
          <Action verb="discard" onClick={() => command('discard')} />
          <Action verb="keepGoing" onClick={onDecided} />
        </Notice>
      )}
      {trouble && (
        <Notice urgent text={t(`trouble_${trouble}`)}>
          {settingsPage && (
            <Action verb="openDownloadSettings" onClick={() => void browser.tabs.create({ url: settingsPage })} />
          )}
          <Action
            verb="resume"
            onClick={() =>
              trouble === 'lapsed' ? act(askToWrite(batch.folder).then(() => command('resume'))) : command('resume')
            }
          />
          {batch.mayChangeFormat && !batch.isInChosenFolder && trouble !== 'diskFull' && trouble !== 'renamed' && (
            <Action verb="toZip" onClick={() => order({ on: 'format', id, saveAs: 'zip' })} />
          )}
        </Notice>
      )}
      {batch.wantCookies.slice(0, COOKIE_QUESTIONS_SHOWN).map((host) => (
        <Notice key={host} urgent text={t('wantsCookies', host)}>
          <Action verb="allowCookies" target={host} onClick={() => order({ on: 'cookies', id, host })} />
        </Notice>
      ))}
      {flagged > 0 && (
        <Notice text={t('flaggedNotice', counted('links', flagged))}>
          <Action verb="showThese" onClick={() => onShow({ flagged: true })} />
        </Notice>
      )}
      {Boolean(tally.savedListing) && !batch.findsLinks && (
        <Notice text={counted('listings', tally.savedListing ?? 0)}>
          <Action verb="readListings" onClick={() => takeAgain(['savedListing'], { take: 'listed' })} />
        </Notice>
      )}
      {savedList > 0 && (
        <Notice text={counted('savedLists', savedList)}>
          <Action verb="readLists" onClick={() => takeAgain(['savedList'], { take: 'listed' })} />
        </Notice>
      )}
      {dead > 0 && batch.state === 'ended' && !batch.isFromArchive && (
        <Notice text={counted('deadLinks', dead)}>
          <Action verb="askWayback" onClick={() => takeAgain(DEAD, { fromArchive: true, keepPages: true })} />
        </Notice>
      )}
      {partial > 0 && (
        <Notice text={counted('partialNotice', partial)}>
          <Action verb="showThese" onClick={() => onShow({ status: 'partial' })} />
          <Action verb="retryThese" onClick={() => order({ on: 'batch', id, action: 'retry', cause: 'partial' })} />
        </Notice>
      )}
      {shell > 0 && (
        <Notice text={counted('shellNotice', shell)}>
          <Action verb="showThese" onClick={() => onShow({ status: 'shell' })} />
          {!batch.ranScripts && (
            <Action verb="copyWithScripts" onClick={() => takeAgain(['shell'], { runScripts: true })} />
          )}
        </Notice>
      )}
      {beyond > 0 && (
        <Notice text={line(counted('beyondNotice', beyond), batch.bytesBeyond > 0 && formatBytes(batch.bytesBeyond))}>
          <Action verb="showThese" onClick={() => onShow({ status: 'beyond' })} />
          <Action verb="goOn" onClick={() => command('goOn')} />
        </Notice>
      )}
      {unfollowed > 0 && (
        <Notice text={t('nofollowNotice', counted('links', unfollowed))}>
          <Action verb="showThese" onClick={() => onShow({ reason: 'nofollowPage' })} />
          <Action verb="followAll" onClick={() => act(ask('widen', { batch: id }))} />
        </Notice>
      )}
      {Boolean(tally.savedNoPdf) && (
        <Notice text={counted('endedWithoutPdf', tally.savedNoPdf ?? 0)}>
          <Action verb="showThese" onClick={() => onShow({ status: 'savedNoPdf' })} />
        </Notice>
      )}
      {Boolean(tally.unread) && (
        <Notice text={counted('unreadNotice', tally.unread ?? 0)}>
          <Action verb="showThese" onClick={() => onShow({ status: 'unread' })} />
        </Notice>
      )}
      <LeftOut batch={batch} onShow={onShow} />
      {batch.archives.map((path) => (
        <div key={path} class="row">
          <span class="grow clip">{path.split('/').at(-1)}</span>
          {!batch.isInChosenFolder && batch.state !== 'ended' && (
            <Action verb="showInFolder" target={path} onClick={() => void showInFolder(path)} />
          )}
        </div>
      ))}
      {batch.isPrivate && <Notice text={t('privateWarc')} />}
      {unwritten > 0 && batch.state !== 'writing' && !trouble && !cancelling && (
        <div class="row">
          <Action verb="saveNow" onClick={() => command('saveNow')} />
        </div>
      )}
    </>
  );
}
