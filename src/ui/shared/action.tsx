import type { JSX } from 'preact';
import { t, type Key } from '../../words/catalog';
import { singleClick } from './single-click';

interface Props {
  verb: Key;
  /** What it acts on, for those who do not see which row it is in. */
  target?: string;
  onClick: () => void;
}

export function Action({ verb, target, onClick }: Props): JSX.Element {
  return (
    <button type="button" aria-label={target && t('actionOn', t(verb), target)} onClick={singleClick(onClick)}>
      {t(verb)}
    </button>
  );
}
