import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { inRange, type Range } from '../../core/settings';
import { t } from '../../words/catalog';

/** Long enough that the "0" on the way to "0.8" is not applied to work under way. */
const SETTLE_MS = 1200;

interface Props {
  label: string;
  hint?: string;
  range: Range;
  value: number;
  onCommit: (value: number) => void;
  children?: ComponentChildren;
}

/** A number in the unit that people type. One out of range is refused here, and keeps its form from being sent. */
export function NumberField({ label, hint, range, value, onCommit, children }: Props): JSX.Element {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(
    () =>
      setTyped((text) => (document.activeElement?.id === id && Number(text) * range.unit === value ? text : undefined)),
    [value, id, range],
  );

  const accepts = (text: string): boolean => text !== '' && inRange(range, Number(text));
  const commit = (text: string): void => {
    clearTimeout(timer.current);
    if (accepts(text)) onCommit(Number(text) * range.unit);
  };
  const onInput = (text: string): void => {
    setTyped(text);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => commit(text), SETTLE_MS);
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
