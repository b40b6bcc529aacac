import type { JSX } from 'preact';
import { OVERRULABLE } from '../../core/queue/commands';
import { isFailure, type Mark } from '../../core/queue/marks';
import type { BatchRow } from '../../core/view/overview';
import { formatNumber, t } from '../../words/catalog';
import { Action } from './action';
import { order } from './state';

/** A batch's failures by cause, each with what can be done about it. */
export function Failures({ batch: { id, tally } }: { batch: BatchRow }): JSX.Element {
  const causes = (Object.keys(tally) as Mark[]).filter(isFailure).filter((cause) => tally[cause]);
  return (
    <ul class="failures">
      {causes.map((cause) => {
        const text = t(`failure_${cause}`);
        return (
          <li key={cause} class="row wrap">
            <span class="grow">
              <b>{formatNumber(tally[cause] ?? 0)}</b> {text}
            </span>
            {cause === 'local' && (
              <Action verb="allow" target={text} onClick={() => order({ on: 'batch', id, action: 'allow', cause })} />
            )}
            {OVERRULABLE.has(cause) && (
              <Action
                verb="saveAnyway"
                target={text}
                onClick={() => order({ on: 'batch', id, action: 'saveAnyway', cause })}
              />
            )}
            <Action
              verb={cause === 'rateLimited' ? 'retryThen' : 'retryThese'}
              target={text}
              onClick={() => order({ on: 'batch', id, action: 'retry', cause })}
            />
          </li>
        );
      })}
    </ul>
  );
}
