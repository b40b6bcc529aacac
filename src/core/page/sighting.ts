import type { LinkHints } from '../names/hints';

/** A `document` is a file that the page embeds, and a `frame` may be anything. `text` is an address that is only written out. */
export type Kind = 'link' | 'image' | 'media' | 'document' | 'frame' | 'text';

/** An address as a page shows it. Of a picture, the largest that its element offers. */
export interface Sighting extends LinkHints {
  url: string;
  kind: Kind;
  /** Its words, or those that stand in for them. */
  text: string;
  rel?: string;
  /** What it is called for those who cannot see it, and what its picture is. */
  label?: string;
  alt?: string;
  /** It is a link around a picture that is no decoration. */
  isThumbnail?: boolean;
  /** It is a logo or an icon. */
  isMinor?: boolean;
  /** Its own referrer policy, which outranks the page's. */
  policy?: string;
  /** The page would not follow it with a plain GET. */
  hasMethod?: boolean;
  /** It is in the page's menus, and not in its content. */
  inMenu?: boolean;
  /** The last heading before it. */
  heading?: string;
  /** The start of the text that follows a link, where a listing has a file's date and size. */
  after?: string;
  /** For a picture: the link that it lies in, and its width as the page states it. */
  inLink?: string;
  width?: number;
  size?: PictureSize;
}

/** In pixels. `isLeast`: the page shows a smaller version, which is all that is known. */
export interface PictureSize {
  width: number;
  height: number;
  isLeast: boolean;
}
