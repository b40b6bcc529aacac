import { DEFAULT_MOST_LINKS } from '../../base/limits';
import type { Take } from '../take';

/** "Linked files": a site's pages are read for some levels, and only the files that they link to are kept. */
export const linked: Take = {
  options: {
    levels: { place: 'main', usual: 1 },
    mostLinks: { place: 'main', usual: DEFAULT_MOST_LINKS },
    extensions: { place: 'main' },
    leaveOut: { place: 'more' },
    ignoreRobots: { place: 'more' },
    followAll: { place: 'command' },
  },
  resolvers: ['records', 'pictureViewer', 'linkedFiles', 'toTheFile', 'paper'],
  layout: 'names',
  keeps: 'files',
  scope: 'site',
  findsBy: 'pages',
  fits: ['page'],
};
