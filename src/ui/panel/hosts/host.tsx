import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { totalOf } from '../../../core/link/status';
import type { HostAction } from '../../../core/queue/commands';
import type { HostRow, ShownState } from '../../../core/view/host-rows';
import { ask } from '../../../platform/messages/ask';
import { t } from '../../../words/catalog';
import { describeHold, describeHost, describePace } from '../../../words/hosts';
import { formatMoment } from '../../../words/units';
import { Icon, IconButton, type IconName } from '../../shared/icon';
import { Notice } from '../../shared/notice';
import { Action } from '../../shared/action';
import { ProgressBar } from '../progress-bar';
import { act, now, order } from '../state';
import { HostDetails } from './host-details';
import { Timeline } from './timeline';

const ICONS: Record<ShownState, IconName> = {
  needsYou: 'alert',
  working: 'down',
  deferred: 'clock',
  paused: 'pause',
  inactive: 'dot',
};

export function Host({ host }: { host: HostRow }): JSX.Element {
  const [open, setOpen] = useState(false);
  const [confirming, setConfirming] = useState(false);
  const { key, standing, progress, penalty, pausedItself } = host;
  const { state } = standing;
  const command = (action: HostAction): void => {
    setConfirming(false);
    order({ on: 'host', key, action });
  };
  const button = (action: Exclude<HostAction, 'endPenalty' | 'visited' | 'tryNow'>): JSX.Element => (
    <Action verb={action} target={key} onClick={() => command(action)} />
  );
  const hold = standing.state === 'needsYou' && standing.hold.cause !== 'saving' ? standing.hold : undefined;
  const ignoreCrawlDelay = (): void =>
    act(ask('rule', { pattern: host.rule?.pattern ?? key, changes: { ignoreCrawlDelay: true } }));
  const toggle = pausedItself ? 'resume' : 'pause';
  const isDown = standing.state === 'deferred' && standing.because === 'down';

  return (
    <li class={`host ${state}`}>
      <div class="row">
        <Icon name={ICONS[state]} />
        <h3 class="grow clip" title={key}>
          {key}
        </h3>
        {totalOf(progress) > 0 && <span class="note">{t('doneOf', progress.done, totalOf(progress))}</span>}
        {(pausedItself || state === 'working' || state === 'deferred') && (
          <IconButton icon={toggle} label={t('actionOn', t(toggle), key)} onClick={() => command(toggle)} />
        )}
        <IconButton
          icon="more"
          label={t('actionOn', t('details'), key)}
          expanded={open}
          onClick={() => setOpen(!open)}
        />
      </div>
      <p class="standing">{describeHost(host, now.value)}</p>
      {(state === 'working' || state === 'deferred') && <Timeline host={host} now={now.value} />}
      {progress.left > 0 && <ProgressBar progress={progress} label={t('batchProgress', key)} />}
      {(state !== 'inactive' || open) && <p class="note">{describePace(host, now.value)}</p>}
      {standing.state === 'needsYou' && !standing.at && (
        <Notice urgent text={describeHold(standing.hold)}>
          {hold?.site && <Action verb="openSite" target={key} onClick={() => act(ask('openSite', { key }))} />}
          {hold?.cause === 'ban' && (
            <Action verb="openHome" target={key} onClick={() => act(ask('openSite', { key, atHome: true }))} />
          )}
          {hold && [button('resume'), button('skip')]}
          {hold?.cause === 'same' && button('saveAnyway')}
          {hold?.cause === 'crawlDelay' && <Action verb="ignoreDelay" target={key} onClick={ignoreCrawlDelay} />}
        </Notice>
      )}
      {isDown && <div class="row">{button('skip')}</div>}
      {open && (
        <div class="row wrap">
          {penalty && !pausedItself && <Action verb="resume" target={key} onClick={() => setConfirming(true)} />}
          {progress.failed + progress.cancelled > 0 && button('retry')}
          {state !== 'inactive' && button('cancel')}
        </div>
      )}
      {confirming && penalty && (
        <Notice text={t('endPenaltyQuestion', key, formatMoment(penalty.until, now.value))}>
          <Action verb="endPenaltyNo" onClick={() => setConfirming(false)} />
          <Action verb="endPenaltyYes" onClick={() => command('endPenalty')} />
        </Notice>
      )}
      {open && <HostDetails host={host} />}
    </li>
  );
}
