import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { hasSiteAccess, onSiteAccessChange, requestSiteAccess } from '../../platform/network/site-access';
import { t } from '../../words/catalog';
import { Notice } from './notice';

const granted = signal(true);
const look = (): void => void hasSiteAccess().then((has) => (granted.value = has));
look();
onSiteAccessChange(look);

/** Asks for access to sites while the user withholds it. */
export function SiteAccess(): JSX.Element | null {
  if (granted.value) return null;
  return (
    <Notice urgent text={t('accessWithheld')}>
      <button type="button" onClick={() => void requestSiteAccess()}>
        {t('allowAccess')}
      </button>
    </Notice>
  );
}
