import type { About } from '../link/answer';
import type { OptionName } from './options';

/** What the user wants made of an address. It is plain data, so the popup can have it and a thread can be sent it. */
export interface Take {
  /** Those that fit it: where the popup shows each, and a count's usual value. */
  options: Partial<Record<OptionName, { place: 'main' | 'more' | 'command'; usual?: number }>>;
  /** In the order in which they are asked. The first that has something to say decides. */
  resolvers: readonly ResolverName[];
  /** `names`: each file by the batch's template. `site`: by host and path, with pages that link to each other. */
  layout: 'names' | 'site';
  /** Which of what it finds is saved. */
  keeps: 'all' | 'files' | 'pictures' | 'nothing';
  /** Where it goes from page to page by any link, how far: below the start page's folder, or all over its site. */
  scope?: 'folder' | 'site';
  /**
   * How it finds links, if it sets out to: through `lists`, whose addresses are exact, or through `pages`, each of which
   * has many spellings.
   */
  findsBy?: 'lists' | 'pages';
  /** The kinds of thing for which Look offers it. */
  fits: readonly About['kind'][];
}

export type ResolverName =
  | 'records'
  | 'lists'
  | 'savedList'
  | 'listing'
  | 'index'
  | 'savedListing'
  | 'pictureViewer'
  | 'album'
  | 'gallery'
  | 'linkedFiles'
  | 'everyLink'
  | 'sitemaps'
  | 'toTheFile'
  | 'paper'
  | 'drawing';
