import type { JSX } from 'preact';
import { linesApart, type Line } from '../../core/library/difference';
import { ask } from '../../platform/messages/ask';
import { counted, t } from '../../words/catalog';
import { useAnswer } from '../shared/use-answer';

const TAGS = { same: 'span', added: 'ins', removed: 'del' } as const;

/** A version's text, or what has changed from the older of two to the newer. It is only ever shown as text. */
export function Reading({ id, otherId }: { id: number; otherId: number | undefined }): JSX.Element {
  const read = async (): Promise<string | Line[]> => {
    const ids = otherId === undefined ? [id] : [Math.min(id, otherId), Math.max(id, otherId)];
    const [first = '', second] = await Promise.all(ids.map(async (one) => (await ask('text', { id: one })) ?? ''));
    return second === undefined ? first : first === second ? [] : linesApart(first, second);
  };
  const text = useAnswer(read, [id, otherId]) ?? '';
  if (typeof text === 'string') return <div class="reading">{text}</div>;
  return (
    <div class="reading">
      {text.length === 0 && <p class="note">{t('sameText')}</p>}
      {text.map((line, nth) =>
        typeof line === 'number' ? (
          <p key={nth} class="note">
            {counted('samePassages', line)}
          </p>
        ) : (
          <p key={nth}>
            {line.map(({ text: words, is }, at) => {
              const Tag = TAGS[is];
              return <Tag key={at}>{words}</Tag>;
            })}
          </p>
        ),
      )}
    </div>
  );
}
