import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Forgetting } from '../../core/library/query';
import { ask, errorText } from '../../platform/messages/ask';
import { t, type Key } from '../../words/catalog';
import { Notice } from '../shared/notice';

interface Props {
  choices: [label: Key, what: Forgetting, name?: string][];
  question: Key;
  onForgotten: () => void;
}

/** It cannot be undone, so it takes a second click. */
export function Forget({ choices, question, onForgotten }: Props): JSX.Element {
  const [text, setText] = useState<string>();
  const forget = (what: Forgetting): void => {
    setText(t('forgetting'));
    void ask('forget', what).then(
      () => (setText(undefined), onForgotten()),
      (error: unknown) => setText(errorText(error)),
    );
  };
  return (
    <>
      <button
        type="button"
        aria-expanded={text !== undefined}
        onClick={() => setText(text === undefined ? t(question) : undefined)}
      >
        {t('forget')}
      </button>
      {text !== undefined && (
        <div class="whole-row">
          <Notice text={text}>
            {choices.map(([label, what, name = '']) => (
              <button key={label} type="button" onClick={() => forget(what)}>
                {t(label, name)}
              </button>
            ))}
          </Notice>
        </div>
      )}
    </>
  );
}
