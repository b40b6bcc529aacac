import { DEFAULT_MOST_LINKS } from '../../base/limits';
import type { Take } from '../take';

/** "Whole site": the pages and files below the start page's folder, linked to each other. */
export const site: Take = {
  options: {
    levels: { place: 'main' },
    mostLinks: { place: 'main', usual: DEFAULT_MOST_LINKS },
    leaveOut: { place: 'more' },
    alsoInclude: { place: 'more' },
    keepPages: { place: 'command' },
    runScripts: { place: 'more' },
    ignoreRobots: { place: 'more' },
    followAll: { place: 'command' },
  },
  resolvers: ['sitemaps', 'drawing', 'everyLink'],
  layout: 'site',
  keeps: 'all',
  scope: 'folder',
  findsBy: 'pages',
  fits: [],
};
