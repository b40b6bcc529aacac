import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Hit } from '../../core/library/query';
import { openingIn } from '../../platform/library-page';
import { ask, errorText } from '../../platform/messages/ask';
import { counted, line, t } from '../../words/catalog';
import { Masthead } from '../shared/masthead';
import { Notice } from '../shared/notice';
import { useAnswer } from '../shared/use-answer';
import { Filters, type Narrowing } from './filters';
import { Hits } from './hits';
import { ItemView } from './item';
import { Room } from './room';

const AT_A_TIME = 50;
const LOOK_AGAIN_MS = { behind: 500, usually: 3000 };

export function LibraryPage(): JSX.Element {
  const [narrowing, setNarrowing] = useState<Narrowing>(() => openingIn(location.hash));
  const [count, setCount] = useState(AT_A_TIME);
  const [chosen, setChosen] = useState<Hit>();
  const [looks, setLooks] = useState(0);
  const [error, setError] = useState('');
  const lookAgain = (): void => setLooks((before) => before + 1);
  const found = useAnswer(
    () =>
      ask('library', { ...narrowing, count }).then(
        (answer) => (setError(''), answer),
        (reason: unknown) => (setError(errorText(reason)), undefined),
      ),
    [narrowing, count, looks],
  );
  const shelves = useAnswer(() => ask('shelves', undefined), [found?.hits[0]?.id, found?.isBehind, looks]);
  useEffect(() => {
    const timer = setInterval(
      () => document.hidden || lookAgain(),
      LOOK_AGAIN_MS[found?.isBehind ? 'behind' : 'usually'],
    );
    return () => clearInterval(timer);
  }, [found?.isBehind]);
  const narrow = (changes: Narrowing): void => {
    setNarrowing({ ...narrowing, ...changes });
    setCount(AT_A_TIME);
    setChosen(undefined);
  };
  // Whoever comes for what has changed sees the first change at once.
  const shown = chosen ?? (narrowing.isChange ? found?.hits[0] : undefined);
  const forgotten = (): void => {
    setChosen(undefined);
    lookAgain();
  };
  const isEmpty = shelves?.items === 0 && !found?.isBehind;

  return (
    <main class="stack">
      <Masthead title={t('library')}>{shelves && <Room shelves={shelves} onForgotten={forgotten} />}</Masthead>
      <Filters narrowing={narrowing} shelves={shelves} onChange={narrow} />
      {error && <Notice urgent text={error} />}
      <p class="note" role="status">
        {found
          ? line(
              !isEmpty && (found.hasMore ? t('firstHits', found.hits.length) : counted('items', found.hits.length)),
              found.isBehind && t('libraryBehind'),
            )
          : t('reading')}
      </p>
      {isEmpty && <p class="card empty">{t('libraryEmpty')}</p>}
      {found && found.hits.length > 0 && (
        <div class={shown ? 'panes' : 'panes alone'}>
          <Hits
            hits={found.hits}
            chosen={shown?.item}
            onChoose={setChosen}
            onMore={found.hasMore ? () => setCount(2 * count) : undefined}
          />
          {shown && (
            <ItemView
              key={shown.id}
              hit={shown}
              startsWithChanges={narrowing.isChange === true}
              onForgotten={forgotten}
            />
          )}
        </div>
      )}
    </main>
  );
}
