import type { JSX } from 'preact';
import { counted, line, t } from '../../words/catalog';
import type { Reading } from './reader.worker';

/** The live count of links and hosts, and the lines that gave no link. */
export function Summary({ reading }: { reading: Reading | undefined }): JSX.Element {
  if (reading && 'refused' in reading) {
    return (
      <p class="notice urgent" role="alert">
        {t(`refused_${reading.refused}`)}
      </p>
    );
  }
  const { links = 0, hosts = 0, repeats = 0, problems = [], problemCount = 0 } = reading?.summary ?? {};
  return (
    <>
      <p class="note" role="status">
        {links === 0
          ? t('noLinksYet')
          : line(counted('links', links), counted('hosts', hosts), repeats > 0 && counted('repeats', repeats))}
      </p>
      {problemCount > 0 && (
        <section class="notice problems" tabIndex={0} aria-labelledby="problems">
          <h2 id="problems">{counted('problems', problemCount)}</h2>
          <ul>
            {problems.map((problem, nth) => (
              <li key={nth} class="clip">
                {t('problemLine', problem.line, t(`problem_${problem.reason}`))} <code>{problem.text}</code>
              </li>
            ))}
          </ul>
          {problemCount > problems.length && <p>{t('problemsMore', problemCount - problems.length)}</p>}
        </section>
      )}
    </>
  );
}
