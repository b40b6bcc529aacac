import type { Gist } from '../page/gist';
import type { SourcePage } from '../page/source-page';

/** A picture or a frame in a page's main text, with what is needed to ask whether it has changed. */
export interface Shown {
  url: string;
  sha256: string;
  etag?: string;
  lastModified?: string;
  /** Its server has said that it stays as it is until then. */
  freshUntil?: number;
}

/** What a copy says and shows. */
export interface Content extends Gist {
  /** Stands for the addresses of its pictures and frames, and `shows` for what those gave. */
  names: number;
  shows: number;
  /** Each with the page or frame in whose name it is asked for. */
  shown: (Shown & { page: SourcePage })[];
  /** If it has changed, and not by much: the pieces that it has gained or lost. */
  difference?: number[];
}
