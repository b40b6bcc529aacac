import type { JSX } from 'preact';
import { OPTIONS, type OptionName } from '../../../core/take/options';
import { TAKE_NAMES, takeOf, type TakeName } from '../../../core/take/takes';
import { counted, t, type Key } from '../../../words/catalog';
import { chosen, editDraft, editOption, shownOptions, type Draft } from '../draft';
import { Toggle } from '../toggle';

/** What is taken from the links. */
export function TakeField({ take }: { take: TakeName }): JSX.Element {
  return (
    <div class="row">
      <label for="take">{t('take')}</label>
      <select
        id="take"
        aria-describedby="take-hint"
        value={take}
        onChange={({ currentTarget }) => editDraft({ take: TAKE_NAMES.find((one) => one === currentTarget.value) })}
      >
        {TAKE_NAMES.map((one) => (
          <option key={one} value={one}>
            {t(`take_${one}`)}
          </option>
        ))}
      </select>
    </div>
  );
}

/** What the choices above do, and the take's main options. */
export function Bounds({
  take,
  typed,
  viewers,
}: {
  take: TakeName;
  typed: Draft['typed'];
  viewers: number;
}): JSX.Element {
  const [saveAs, options] = [chosen('saveAs'), shownOptions(take, typed, 'main')];
  return (
    <>
      <p class="note">
        <span id="take-hint">{t(`takeHint_${take}`)}</span>{' '}
        <span id="save-as-hint">{saveAs && t(`saveAsHint_${saveAs}` as Key)}</span>{' '}
        {viewers > 0 && counted('viewers', viewers)}
      </p>
      {options.length > 0 && (
        <div class="row wrap spaced">
          {options.map((name) => (
            <OptionField key={name} name={name} take={take} value={typed[name]} />
          ))}
        </div>
      )}
    </>
  );
}

export function OptionField({
  name,
  take,
  value,
}: {
  name: OptionName;
  take: TakeName;
  value: string | boolean | undefined;
}): JSX.Element {
  const [option, hint] = [OPTIONS[name], t(`hint_${name}` as Key)];
  if (option.kind === 'switch')
    return <Toggle label={t(name)} hint={hint} checked={value === true} onChange={(on) => editOption(name, on)} />;
  const { usual } = takeOf({ take }).options[name] ?? {};
  const shape =
    option.kind === 'count'
      ? { type: 'number' as const, class: 'bound', min: option.least, placeholder: String(usual ?? t('allLevels')) }
      : { type: 'text' as const, class: 'grow', placeholder: hint };
  return (
    <label class={option.kind === 'count' ? 'row' : 'row grow folder'}>
      {t(name)}
      <input
        {...shape}
        value={String(value ?? '')}
        onInput={({ currentTarget }) => editOption(name, currentTarget.value)}
      />
    </label>
  );
}
