import { candidateOf } from '../../core/links/found';
import { findInHtml } from '../../core/links/formats/html';

/** Where the links came from is not known, so they are judged as a public page's would be. */
const SOME_PAGE = { url: 'https://example.org/', title: '', policy: 'no-referrer' };

/**
 * The links of rich text as lines of Markdown, or undefined if its plain text has them all anyway.
 * Actions and local addresses become comments, which the user can take up by deleting the `#`.
 */
export function linesFromRichText(html: string, plain: string): string | undefined {
  const lines: string[] = [];
  let isHidden = false;
  findInHtml(html, ({ address, text = '' }) => {
    if (!URL.canParse(address)) return;
    isHidden ||= !plain.includes(address.replace(/\/$/, ''));
    const { caution } = candidateOf({ url: address, kind: 'link', text }, SOME_PAGE);
    lines.push(`${caution ? '# ' : ''}[${text.replace(/[[\]]/g, '')}](<${address}>)\n`);
  });
  return isHidden ? lines.join('') : undefined;
}
