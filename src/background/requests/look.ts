import { SECOND } from '../../core/base/time';
import type { Hop } from '../../core/http/hop';
import { rejected } from '../../core/http/verdict';
import type { Answer } from '../../core/link/answer';
import { LOOKING, sightOf, type Sight } from '../../core/take/look';
import type { RequestOf } from '../../protocol';
import { t } from '../../words/catalog';
import type { Logic } from '../assemble';

/** Its host may be held, or have asked for a long wait. */
const PATIENCE_MS = 30 * SECOND;

/** Says what is at an address. Each request waits for its host's turn, and nothing is stored. */
export async function look({ engine, transfers }: Logic, { link, container }: RequestOf<'look'>): Promise<Sight> {
  if (engine.queue.isAllPaused) throw new Error(t('allPaused'));
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const ask = async (url: string, redirects: Hop[]): Promise<Answer> => {
    const asking = { link, take: LOOKING, choices: {}, redirects };
    const answer = await transfers.runErrand(
      { asking, url, container, grants: { trustedHosts: [], mayGoLocal: false } },
      patience.signal,
    );
    if (answer.kind === 'redirected') return ask(answer.to, [...redirects, answer.hop]);
    return answer.kind === 'refused' ? ask(url, redirects) : answer;
  };
  try {
    return sightOf(await ask(link.url, []));
  } catch (error) {
    if (!patience.signal.aborted) throw error;
    return sightOf(rejected({ cause: 'timeout' }));
  } finally {
    clearTimeout(timer);
  }
}
