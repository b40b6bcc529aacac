import type { JSX } from 'preact';
import { ask } from '../../../platform/messages/ask';
import { counted, line, t } from '../../../words/catalog';
import type { ReplyOf } from '../../../protocol';
import { Notice } from '../../shared/notice';
import { Action } from '../../shared/action';
import { act } from '../state';

export type Verification = ReplyOf<'verify'> | 'reading';

export function Verified({ batch, found }: { batch: number; found: Verification }): JSX.Element {
  if (found === 'reading') return <p role="status">{t('verifying')}</p>;
  const { good, wrong } = found;
  if (wrong.length === 0) return <p role="status">{counted('verified', good)}</p>;
  const paths = wrong.flatMap(({ path, mayComeAgain }) => (mayComeAgain ? path : []));
  const lines = wrong.map(({ path, isMissing }) => line(path, t(isMissing ? 'fileMissing' : 'fileDiffers')));
  return (
    <>
      <Notice urgent text={line(counted('verified', good), t('unverified', wrong.length))}>
        {paths.length > 0 && <Action verb="fetchAgain" onClick={() => act(ask('fetchAgain', { batch, paths }))} />}
      </Notice>
      <textarea
        class="wrong-files"
        readOnly
        rows={Math.min(lines.length + 1, 6)}
        aria-label={t('unverified', wrong.length)}
        value={lines.join('\n')}
      />
    </>
  );
}
