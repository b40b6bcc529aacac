import type { JSX } from 'preact';
import { DEFAULT_LEVELS, DEFAULT_MOST_LINKS } from '../../../core/base/limits';
import { isCrawl, TAKES, type Take } from '../../../core/take/visit';
import { counted, t, type Key } from '../../../words/catalog';
import { chosen, draft, editDraft } from '../draft';

/** What is taken from the links. */
export function TakeField({ take, onChange }: { take: Take | undefined; onChange: () => void }): JSX.Element {
  return (
    <div class="row">
      <label for="take">{t('take')}</label>
      <select
        id="take"
        aria-describedby="take-hint"
        value={take ?? ''}
        onChange={({ currentTarget }) => {
          editDraft({ take: TAKES.find((one) => one === currentTarget.value) ?? 'links' });
          onChange();
        }}
      >
        {[undefined, ...TAKES].map((one) => (
          <option key={one} value={one ?? ''}>
            {t(`take_${one ?? 'links'}`)}
          </option>
        ))}
      </select>
    </div>
  );
}

/** What the choices above do, and how far a crawl goes. */
export function Bounds({
  take,
  levels,
  viewers,
}: {
  take: Take | undefined;
  levels?: string;
  viewers: number;
}): JSX.Element {
  const saveAs = chosen('saveAs');
  return (
    <>
      <p class="note">
        <span id="take-hint">{t(`takeHint_${take ?? 'links'}`)}</span>{' '}
        <span id="save-as-hint">{saveAs && t(`saveAsHint_${saveAs}` as Key)}</span>{' '}
        {viewers > 0 && counted('viewers', viewers)}
      </p>
      {take && (
        <div class="row wrap spaced">
          {isCrawl(take) && (
            <Bound
              name="levels"
              value={levels}
              least={0}
              placeholder={take === 'site' ? t('allLevels') : String(DEFAULT_LEVELS)}
            />
          )}
          {take !== 'listed' && (
            <Bound name="mostLinks" value={draft.value.mostLinks} least={1} placeholder={String(DEFAULT_MOST_LINKS)} />
          )}
          {(take === 'listed' || take === 'linked') && (
            <Words name="extensions" label={t('onlyExtensions')} hint={t('onlyExtensionsHint')} />
          )}
        </div>
      )}
    </>
  );
}

function Bound({
  name,
  value,
  least,
  placeholder,
}: {
  name: 'levels' | 'mostLinks';
  value: string | undefined;
  least: number;
  placeholder: string;
}): JSX.Element {
  return (
    <label class="row">
      {t(name)}
      <input
        type="number"
        class="bound"
        min={least}
        placeholder={placeholder}
        value={value}
        onInput={({ currentTarget }) => editDraft({ [name]: currentTarget.value })}
      />
    </label>
  );
}

export function Words({
  name,
  label,
  hint,
}: {
  name: 'extensions' | 'leaveOut';
  label: string;
  hint: string;
}): JSX.Element {
  return (
    <label class="row grow folder">
      {label}
      <input
        class="grow"
        placeholder={hint}
        value={draft.value[name]}
        onInput={({ currentTarget }) => editDraft({ [name]: currentTarget.value })}
      />
    </label>
  );
}
