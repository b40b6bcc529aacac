import type { Take } from '../take';

/** "What they list": all that a folder, feed, sitemap, bucket, book or list of checksums names. */
export const listed: Take = {
  options: {
    mostLinks: { place: 'command' },
    extensions: { place: 'main' },
    leaveOut: { place: 'more' },
    keepPages: { place: 'more' },
    runScripts: { place: 'more' },
    ignoreRobots: { place: 'more' },
  },
  resolvers: ['records', 'lists', 'listing', 'pictureViewer', 'toTheFile', 'paper', 'drawing'],
  layout: 'names',
  keeps: 'all',
  findsBy: 'lists',
  fits: ['feed', 'sitemap', 'bucket', 'book', 'files', 'folder'],
};
