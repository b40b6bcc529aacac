import type { ComponentChild, JSX } from 'preact';
import { t, type Key } from '../../words/catalog';

/** Terms with their values. One with no value is left out. */
export function Facts({ facts }: { facts: readonly (readonly [term: Key, value: ComponentChild])[] }): JSX.Element {
  return (
    <dl>
      {facts.map(
        ([term, value]) =>
          value && (
            <div key={term}>
              <dt class="note">{t(term)}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
