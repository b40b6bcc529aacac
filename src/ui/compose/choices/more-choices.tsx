import type { JSX } from 'preact';
import { isCrawl, type Take } from '../../../core/take/visit';
import { line, t } from '../../../words/catalog';
import { draft, editDraft } from '../draft';
import { editPlace, place } from '../place';
import { Toggle } from '../toggle';
import { Destination } from './destination';
import { MakeDefault } from './make-default';
import { Naming } from './naming';
import { Words } from './take';

/** The rarer choices behind one disclosure, which names those that are made even when closed. */
export function MoreChoices({
  take,
  unknownToken,
}: {
  take: Take | undefined;
  unknownToken: string | undefined;
}): JSX.Element {
  const { keepPages, leaveOut, chosenFolder } = draft.value;
  const { isMoreOpen: isOpen = false } = place.value;
  const fits = {
    keepPages: !take || take === 'listed',
    runScripts: take === 'site' || (!take && !keepPages),
    ignoreRobots: take !== undefined,
  };
  const switches = (['keepPages', 'runScripts', 'ignoreRobots'] as const).filter((name) => fits[name]);
  const followsLinks = isCrawl(take);
  return (
    <details
      open={isOpen || unknownToken !== undefined}
      onToggle={({ currentTarget }) => editPlace({ isMoreOpen: currentTarget.open })}
    >
      <summary>
        {t('moreChoices')}{' '}
        <span class="note">
          {line(
            ...switches.map((name) => draft.value[name] && t(name)),
            followsLinks && leaveOut && t('leaveOut'),
            chosenFolder,
          )}
        </span>
      </summary>
      <div class="stack disclosed">
        {switches.map((name) => (
          <Toggle
            key={name}
            label={t(name)}
            hint={t(`hint_${name}`)}
            checked={draft.value[name]}
            onChange={(on) => editDraft({ [name]: on })}
          />
        ))}
        {followsLinks && <Words name="leaveOut" label={t('leaveOut')} hint={t('leaveOutHint')} />}
        <Naming unknownToken={unknownToken} />
        <MakeDefault />
        <Destination />
      </div>
    </details>
  );
}
