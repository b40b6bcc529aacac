// `mosey search`: finds words in what the command has saved.
import { counted, line, t } from '../src/words/catalog';
import { titleOf } from '../src/words/library';
import { UserError } from './chromium';
import { askFrom, launch } from './extension';
import type { Home } from './home';
import { print, say } from './terminal';

const MOST_HITS = 1000;

/** Whether it found any. */
export async function search(words: string[], json: boolean, home: Home, signal: AbortSignal): Promise<boolean> {
  if (words.length === 0) throw new UserError('Say what to search for.');
  await home.waitForTurn(signal);
  home.stageIn();
  const extension = await launch({ profile: home.profile, downloads: home.profile, headless: true, flags: [] });
  try {
    // The shell has taken the quotes off a phrase.
    const text = words.map((word) => (/\s/.test(word) && !word.includes('"') ? `"${word}"` : word)).join(' ');
    const { hits, hasMore } = await askFrom(await extension.open('options'), 'library', {
      search: text,
      count: MOST_HITS,
      waits: true,
    });
    for (const hit of hits) {
      const { url, sha256, fetchedAt, archive, excerpt } = hit;
      const [path, date, around] = [
        home.realPath(archive || hit.path),
        new Date(fetchedAt).toISOString(),
        excerpt?.join(''),
      ];
      if (json)
        print(
          JSON.stringify({
            title: titleOf(hit),
            url,
            date,
            path,
            entry: archive ? hit.path : undefined,
            sha256,
            excerpt: around,
          }),
        );
      else
        for (const said of [
          line(titleOf(hit), date.slice(0, 10), url),
          `  ${path}`,
          ...(around ? [`  ${around}`] : []),
        ])
          print(said);
    }
    say(hasMore ? t('firstHits', hits.length) : counted('items', hits.length));
    return hits.length > 0;
  } finally {
    await extension.context.close();
  }
}
