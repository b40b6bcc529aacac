/** Settled at build time, so that each build holds only its own browser's code. */
export const IS_FIREFOX = import.meta.env.MODE === 'firefox';
