import type { Take } from '../take';

/** "These links": each link's file, all the files of a record, or a page as one whole file. */
export const links: Take = {
  options: { extensions: { place: 'command' }, keepPages: { place: 'more' }, runScripts: { place: 'more' } },
  resolvers: ['records', 'savedList', 'pictureViewer', 'toTheFile', 'paper', 'drawing', 'savedListing'],
  layout: 'names',
  keeps: 'all',
  fits: ['record'],
};
