// Attributes by which a tab's snapshot tells the copier what only the tab knew.

/** The address that a picture showed. */
export const SHOWN_MARK = 'data-mosey-shown';
/** No script had defined this custom element. */
export const UNDEFINED_MARK = 'data-mosey-undefined';
