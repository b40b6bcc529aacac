import type { JSX } from 'preact';
import { t } from '../../words/catalog';
import { PAGE, query } from './state';

export function ShowMore({ of, hidden }: { of: keyof typeof PAGE; hidden: number }): JSX.Element | null {
  if (hidden <= 0) return null;
  return (
    <button
      type="button"
      class="quiet"
      onClick={() => (query.value = { ...query.value, [of]: query.value[of] + PAGE[of] })}
    >
      {t('showMore', hidden)}
    </button>
  );
}
