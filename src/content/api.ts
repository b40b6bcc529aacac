import type { Scan } from '../core/lists/found';
import type { SourcePage } from '../core/page/source-page';
import type { Cached } from './loaded';

/** What the injected script offers the extension. It lives in the extension's own world, which the page cannot see. */
export interface PageApi {
  /** The frame's links. While `gathering`, also all that have come and gone since. */
  scan(): Promise<Scan & { gathering: boolean; prose: number }>;
  /** The page as it is drawn. None if the frame shows a file. */
  snapshot(onlySelected: boolean): Promise<{ html: string; page: SourcePage } | undefined>;
  loadedParts(known: string[]): Promise<Cached[]>;
  /** Brings in what the page loads only when seen. */
  settle(): Promise<void>;
  /** Settles once the page has stopped changing. */
  quiet(): Promise<void>;
  gather(on: boolean): void;
  /** A small copy of an image that the page has already loaded, or if the browser does not let it be read, its address. */
  thumbnails(urls: string[]): (string | undefined)[];
  archiveOne(url: string): Promise<void>;
  archiveSelection(): Promise<void>;
  inClickMode(): boolean;
  clickMode(on: boolean): void;
}

declare global {
  var mosey: PageApi | undefined;
}
