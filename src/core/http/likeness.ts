import { nameOfPath } from '../names/paths';
import { withoutIncidentals } from '../page/incidentals';
import type { Page } from '../page/page';
import { QUOTA_NOTICE } from './notice';

/** An address without its query, where a sign-in or a notice keeps the way back. */
export const placeOf = (url: string): string => url.split(/[?;]/, 1).join();

/**
 * What a page shares with any other showing of itself, if it is one that may have come in place of what `link` is
 * for: it says little, or the link was led to it.
 */
export function likenessOf(page: Page, link: string, pageUrl: string): string | undefined {
  const { pathname, search, searchParams } = new URL(link);
  // A wiki repeats the name of the page that it keeps from us.
  const names = page.hasPassword ? [...searchParams.values(), nameOfPath(pathname)] : [];
  const echoes = [link, pathname + search, pathname, ...names]
    .filter((part) => part.length > 1)
    .flatMap((part) => [part, encodeURIComponent(part)]);
  const withoutEchoes = (text: string): string => echoes.reduce((rest, echo) => rest.replaceAll(echo, ''), text);

  // A site's menus can make a notice long.
  if (!page.isSlight && !(page.hasPassword && page.isAllRead) && !QUOTA_NOTICE.test(page.title))
    return link === pageUrl ? undefined : withoutEchoes(pageUrl) + page.title;
  const words = withoutIncidentals(withoutEchoes(`${page.title}\n${page.text}`));
  // Pages of a gallery or an archive may differ in nothing but what they show and link to.
  const held = [...page.sightings.filter(({ kind }) => kind !== 'link'), ...page.links.slice(0, 50)].map(
    ({ url }) => url,
  );
  return [words, ...held.map(withoutEchoes)].join('\n');
}
