import type { JSX } from 'preact';
import { LIBRARY_PAGE } from '../../platform/library-page';
import { t } from '../../words/catalog';

export const LibraryLink = (): JSX.Element => (
  <a class="quiet" href={LIBRARY_PAGE} target="_blank">
    {t('library')}
  </a>
);
