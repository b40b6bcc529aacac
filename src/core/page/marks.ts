// Attributes by which a tab's snapshot tells the copier what only the tab knew.

/** The address that a picture showed. */
export const SHOWN_MARK = 'data-mosey-shown';
/** No script had defined this custom element. */
export const UNDEFINED_MARK = 'data-mosey-undefined';
/** As a `part`, so that a rule from outside reaches it: an element in a shadow root that hid some of its host's text. */
export const FOLDED_PART = 'mosey-folded';
