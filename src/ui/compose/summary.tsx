import type { JSX } from 'preact';
import type { ListSummary } from '../../core/links/list';
import { counted, line, t } from '../../words/catalog';
import { Notice } from '../shared/notice';
import { draft, editDraft } from './draft';
import type { Reading } from './reader.worker';
import { Toggle } from './toggle';

export function describeCount({ links, hosts, repeats }: ListSummary): string {
  return links === 0
    ? t('noLinksYet')
    : line(counted('links', links), counted('hosts', hosts), repeats > 0 && counted('repeats', repeats));
}

/** What there is to say about a pasted or imported list before it starts. */
export function Summary({ reading: { summary, refusal } }: { reading: Reading }): JSX.Element {
  const { first, last, hasRanges, problems, problemCount } = summary;
  return (
    <>
      {refusal && <Notice urgent text={t(`refused_${refusal.reason}`, refusal.file || t('pastedText'))} />}
      {hasRanges && (
        <div>
          <Toggle label={t('expandRanges')} checked={draft.value.expand} onChange={(expand) => editDraft({ expand })} />
          {first && <p class="note">{t('firstLink', first.url)}</p>}
          {last && last.url !== first?.url && <p class="note">{t('lastLink', last.url)}</p>}
        </div>
      )}
      {problemCount > 0 && (
        <section class="notice problems" tabIndex={0} aria-labelledby="problems">
          <h2 id="problems">{counted('problems', problemCount)}</h2>
          <ul>
            {problems.map((problem, nth) => (
              <li key={nth} data-reason={problem.reason}>
                {line(problem.file, t('problemLine', problem.line, t(`problem_${problem.reason}`)))}
                {' · '}
                <code>{problem.text}</code>
              </li>
            ))}
          </ul>
          {problemCount > problems.length && <p>{t('problemsMore', problemCount - problems.length)}</p>}
        </section>
      )}
    </>
  );
}
