import { wordBefore } from './addresses';
import { findAddresses } from './addresses';
import { findInHtml } from './formats/html';
import { candidateOf } from './found';

/** Where the links came from is not known, so they are judged as a public page's would be. */
const SOME_PAGE = { url: 'https://example.org/', title: '', policy: 'no-referrer' };

const bare = (address: string): string => address.replace(/^\w+:\/\/|(\/|…|\.\.\.)$/g, '');

/**
 * The plain text of a paste, with the links that only its rich text has put in as Markdown. Actions and local
 * addresses go below as comments, which the user can take up by deleting the `#`.
 */
export function withHiddenLinks(plain: string, html: string): string {
  const [pieces, below]: [string[], string[]] = [[], []];
  let [copied, searched] = [0, 0];
  findInHtml(html, ({ address, text = '', isAnchor }) => {
    if (!isAnchor || !/^https?:/.test(address) || !URL.canParse(address)) return;
    const at = text ? plain.indexOf(text, searched) : -1;
    if (at >= 0) searched = at + text.length;
    const shown = findAddresses(text).map((one) => bare(one.address));
    const isCutShort = shown.some((one) => one !== bare(address) && bare(address).startsWith(one));
    // Mail services wrap a link that is written out in one of their own.
    const isShown = shown.some(
      (one) => one === bare(address) || address.includes(one) || address.includes(encodeURIComponent(one)),
    );
    if (isShown && !isCutShort) return;

    const link = `[${shown.length > 0 ? '' : text.replace(/[[\]]/g, '')}](<${address}>)`;
    if (candidateOf({ url: address, kind: 'link', text }, SOME_PAGE).caution) below.push(`# ${link}`);
    else if (at < 0 || (shown.length > 0 && !isCutShort) || isInAddress(plain, at)) below.push(link);
    else {
      pieces.push(plain.slice(copied, at), link);
      copied = searched;
    }
  });
  return [pieces.join('') + plain.slice(copied), ...below].join('\n');
}

/** A link's words, such as "pdf", may also occur inside an address that is written out. */
const isInAddress = (text: string, at: number): boolean => wordBefore(text.slice(0, at)).includes('/');
