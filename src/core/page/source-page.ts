/** The frame that held a link. It decides which cookies and Referer go with it. */
export interface SourcePage {
  url: string;
  title: string;
  /** Its referrer policy for this link. */
  policy: string;
  /** It had no origin of its own, as in a sandbox, and so lends no cookies. */
  sandboxed?: boolean;
}
