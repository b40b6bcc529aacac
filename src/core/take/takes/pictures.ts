import { DEFAULT_MOST_LINKS } from '../../base/limits';
import type { Take } from '../take';

/** "Full-size pictures": from an album's thumbnails, through their viewer pages, to the originals. */
export const pictures: Take = {
  options: {
    mostLinks: { place: 'main', usual: DEFAULT_MOST_LINKS },
    leaveOut: { place: 'more' },
    ignoreRobots: { place: 'more' },
  },
  resolvers: ['pictureViewer', 'album', 'toTheFile', 'paper'],
  layout: 'names',
  keeps: 'pictures',
  findsBy: 'pages',
  fits: ['gallery'],
};
