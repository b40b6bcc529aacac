import type { JSX } from 'preact';
import { counted, t } from '../../../words/catalog';
import { formatDay } from '../../../words/units';
import { Icon } from '../../shared/icon';
import { nameOf, type Row } from './picker-rows';
import type { Pickable } from './scan';

const sizeOf = ({ size }: Pickable): string | undefined =>
  size && `${size.isLeast ? '≥ ' : ''}${size.width} × ${size.height}`;

interface Props {
  row: Row;
  picture: string | undefined;
  isTile: boolean;
  savedAt: number | undefined;
}

export function PickerItem({ row, picture, isTile, savedAt }: Props): JSX.Element {
  const tick = (
    <span class="tick">
      <Icon name="done" />
    </span>
  );
  if ('items' in row)
    return (
      <>
        {tick}
        <b class="clip heading">{row.heading || t('otherLinks')}</b>
        <span class="note">{counted('links', row.items.length)}</span>
      </>
    );

  const { link, caution, extension } = row;
  const warning = caution ? (
    <span class="caution">{t(`caution_${caution}`)}</span>
  ) : savedAt ? (
    <span class="note saved">{t('savedOn', formatDay(savedAt))}</span>
  ) : undefined;
  if (isTile)
    return (
      <div class="tile" title={link.url}>
        {picture ? <img src={picture} alt="" /> : <span class="blank" />}
        {tick}
        <p class="clip">{nameOf(row)}</p>
        <p class="note clip">
          {warning ?? [sizeOf(row), !(link.role === 'viewer' && !row.isFile) && extension].filter(Boolean).join(' · ')}
        </p>
      </div>
    );
  return (
    <>
      {tick}
      {picture && <img class="thumbnail" src={picture} alt="" />}
      <div class="grow naming" title={link.url}>
        <p class="clip">{nameOf(row)}</p>
        <p class="note clip">{link.url.replace(/^https?:\/\/([^/]*@)?/, '')}</p>
      </div>
      {warning}
    </>
  );
}
