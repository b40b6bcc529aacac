import type { JSX } from 'preact';
import type { TakeName } from '../../../core/take/takes';
import { line, t } from '../../../words/catalog';
import { draft, shownOptions } from '../draft';
import { editPlace, place } from '../place';
import { Destination } from './destination';
import { MakeDefault } from './make-default';
import { Naming } from './naming';
import { OptionField } from './take';

/** The rarer choices behind one disclosure, which names those that are made even when closed. */
export function MoreChoices({ take, unknownToken }: { take: TakeName; unknownToken: string | undefined }): JSX.Element {
  const { typed, chosenFolder } = draft.value;
  const { isMoreOpen: isOpen = false } = place.value;
  const options = shownOptions(take, typed, 'more');
  return (
    <details
      open={isOpen || unknownToken !== undefined}
      onToggle={({ currentTarget }) => editPlace({ isMoreOpen: currentTarget.open })}
    >
      <summary>
        {t('moreChoices')}{' '}
        <span class="note">{line(...options.map((name) => Boolean(typed[name]) && t(name)), chosenFolder)}</span>
      </summary>
      <div class="stack disclosed">
        {options.map((name) => (
          <OptionField key={name} name={name} take={take} value={typed[name]} />
        ))}
        <Naming unknownToken={unknownToken} />
        <MakeDefault />
        <Destination />
      </div>
    </details>
  );
}
