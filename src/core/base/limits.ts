/** The stated limits. Past one, Mosey refuses at once and names it. */
export const MAX_LINKS = 1_000_000;
export const MAX_LINK_LENGTH = 32 * 1024;
export const MAX_FILE_BYTES = 200 * 1024 * 1024;
export const MAX_HOPS = 20;
export const MAX_LEVELS = 20;
/** A listing is read whole, and its links are held in memory meanwhile. */
export const MAX_LISTING_BYTES = 64 * 1024 * 1024;
export const MAX_CRASHES = 5;
/** The length of all a list's addresses together, which a short line of ranges could otherwise make huge. */
export const MAX_LIST_CHARACTERS = MAX_FILE_BYTES;
/** Past this many in a row, a redirect is not expiring but cannot be served in time, or at all. */
export const MAX_RENEWALS = 3;
/** Of one page's copy. What lies past these is left out, and named. */
export const MAX_PARTS = 500;
export const MAX_PART_BYTES = 20 * 1024 * 1024;
export const MAX_COPY_BYTES = 64 * 1024 * 1024;
export const MAX_FRAME_DEPTH = 3;
export const MAX_IMPORT_DEPTH = 10;
/** Past either, the files of one record wait for the user's word. */
export const MAX_UNASKED = { files: 1000, bytes: 10e9 };
/** Paging stops after this many pages in a row that bring nothing new. */
export const MAX_DRY_PAGES = 3;
/** Of lists that name nothing new but further lists: how many are followed in a row, and how many side by side. */
export const MAX_DRY_PIECES = { inRow: 10, ofLevel: 5 };
/** Of one list, such as a bucket. */
export const MAX_LIST_PAGES = 10_000;
/** How long a page or a list may take to read or copy: at least, and more for each megabyte. */
export const MAX_READING_MS = { least: 15_000, perMegabyte: 2000 };
/** Where a crawl stops, unless the user says. */
export const DEFAULT_MOST_LINKS = 2000;
/** Of a page's main text, in the library. */
export const MAX_TEXT_CHARACTERS = 1_000_000;
