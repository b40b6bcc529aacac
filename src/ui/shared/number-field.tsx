import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useState } from 'preact/hooks';
import { inRange, type Range, type SettingsChange } from '../../core/settings/settings';
import { order } from '../../platform/messages/orders';
import { t } from '../../words/catalog';
import { updateSettings } from './settings';

interface Props {
  label: string;
  hint?: string;
  range: Range;
  value: number;
  changeFor: (value: number) => SettingsChange;
  children?: ComponentChildren;
}

/** A number in the unit that people type. One out of range is refused here, and keeps its form from being sent. */
export function NumberField({ label, hint, range, value, changeFor, children }: Props): JSX.Element {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  useEffect(
    () =>
      setTyped((text) => (document.activeElement?.id === id && Number(text) * range.unit === value ? text : undefined)),
    [value, id, range],
  );

  const accepts = (text: string): boolean => text !== '' && inRange(range, Number(text));
  const changeIn = (text: string): SettingsChange | undefined =>
    accepts(text) ? changeFor(Number(text) * range.unit) : undefined;
  const field = JSON.stringify(changeFor(0));
  const commit = (text: string): void => {
    void order('typing', { field });
    if (accepts(text)) void updateSettings(changeIn(text));
  };
  const onInput = (text: string): void => {
    setTyped(text);
    void order('typing', { field, change: changeIn(text) });
  };

  const refused = typed !== undefined && !accepts(typed);
  const note = refused ? t(range.whole ? 'outOfRangeWhole' : 'outOfRange', range.min, range.max) : hint;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <span class="control">
        {children}
        <input
          id={id}
          type="number"
          required
          min={range.min}
          max={range.max}
          step={range.whole ? 1 : 'any'}
          value={typed ?? value / range.unit}
          aria-invalid={refused}
          aria-describedby={note && `${id}-note`}
          onInput={({ currentTarget }) => onInput(currentTarget.value)}
          onChange={({ currentTarget }) => commit(currentTarget.value)}
        />
      </span>
      {note && (
        <p id={`${id}-note`} class={refused ? 'note error' : 'note'} role={refused ? 'alert' : undefined}>
          {note}
        </p>
      )}
    </div>
  );
}
