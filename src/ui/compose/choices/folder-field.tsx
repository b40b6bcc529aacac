import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { t } from '../../../words/catalog';

export function FolderField({ value, onInput }: { value: string; onInput: (typed: string) => void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  // The default follows the list, but must not change under the user's fingers.
  const shown = input.current && input.current === document.activeElement ? input.current.value : value;
  return (
    <label class="row grow folder">
      {t('fieldFolder')}
      <input
        ref={input}
        class="grow"
        value={shown}
        spellcheck={false}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
        onBlur={({ currentTarget }) => (currentTarget.value = value)}
      />
    </label>
  );
}
