// What Mosey sees at one address, before anything is taken from it.
import type { Failure } from '../http/failure';
import type { About, Answer } from '../link/answer';
import { dryPagesOf } from '../link/role';
import { urlName } from '../names/stated';
import type { Take } from './take';
import { TAKE_NAMES, takeOf, type TakeName } from './takes';

/** More than this are not offered one by one. */
const ITEMS_SHOWN = 2000;

/** Only resolvers that are sure of what they see are asked, and nothing is kept. */
export const LOOKING: Take = {
  options: { levels: { place: 'command', usual: 0 } },
  resolvers: ['records', 'lists', 'index', 'pictureViewer', 'gallery', 'linkedFiles', 'toTheFile', 'paper'],
  layout: 'names',
  keeps: 'nothing',
  scope: 'site',
  findsBy: 'pages',
  fits: [],
};

export interface Sight extends Partial<About> {
  take?: TakeName;
  count: number;
  /** As far as its list states sizes. */
  bytes: number;
  items: { url: string; name: string; size?: number }[];
  failure?: Failure;
}

export function sightOf(answer: Answer): Sight {
  const failure =
    'failure' in answer ? answer.failure : answer.kind === 'challenged' ? { cause: 'challenge' as const } : undefined;
  const about = answer.kind === 'passed' ? answer.about : undefined;
  const things = (answer.finds ?? []).flatMap(({ link, startsAs }) =>
    startsAs === 'leftOut' || link.role === 'piece' || dryPagesOf(link) !== undefined ? [] : link,
  );
  const isPlainPage = about?.kind === 'page' && things.length === 0;
  return {
    ...about,
    failure,
    take:
      about && !isPlainPage ? TAKE_NAMES.find((name) => takeOf({ take: name }).fits.includes(about.kind)) : undefined,
    count: things.length,
    bytes: things.reduce((sum, { size = 0 }) => sum + size, 0),
    items: things.slice(0, ITEMS_SHOWN).map(({ url, name = '', text, size }) => ({
      url,
      size,
      name: name.replace(/^[^/]*\//, '') || text || urlName(url) || url,
    })),
  };
}
