import { namesAPage, promiseOf } from '../names/endings';
import { dispositionName, urlName } from '../names/stated';
import { rejected, type Answer } from './answer';
import { challengeIn } from './challenge';
import { isLabelledPage, mediaType, type HeaderMap, type Hop } from './hop';
import { isSignIn } from './sign-in';
import { lookOf, type Look } from './sniff';

/** A body that arrived whole. */
export interface Body {
  redirects: Hop[];
  reply: Hop;
  size: number;
  sha256: string;
  opening: Uint8Array;
}

const FILE_TYPE =
  /^((image|audio|video|font)\/|text\/(csv|tab-)|application\/(pdf|json|msword|vnd\.|.*(zip|tar|compressed)))/;
const MESSAGE_TYPE = /^(application|text)\/(json|xml|problem\+json|plain)$/;

export interface Expectation {
  /** The user's "Save anyway". */
  asIs: boolean;
  /** A DOI, a site rule or a page promised a file, whatever the names say; or the user wants a viewer's page. */
  wants?: 'file' | 'page';
}

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n/;
const QUOTA_NOTICE =
  /<(title|h[1-3]|p|div)\b[^<>]*>[^<]{0,80}(quota (was |has been )?exceeded|download (quota|limit)|too many users have|(bandwidth|traffic) limit)/i;

/** Tells the file that was promised from what came in its place. */
export function judgeBody({ opening, ...body }: Body, { asIs, wants }: Expectation): Answer {
  const { redirects, reply } = body;
  const { url, headers } = reply;
  const look = lookOf(opening);
  const type = mediaType(headers);
  const stated = dispositionName(headers);
  const names = stated === undefined ? [redirects[0] ?? reply, reply].map((hop) => urlName(hop.url)) : [stated];
  const named = wants === 'page' ? undefined : names.map(promiseOf).find(Boolean);
  const promised = named ?? (FILE_TYPE.test(type) && !names.some(namesAPage) ? 'text' : undefined);
  const isPage = looksLikePage(look, headers, promised, opening);
  const delivered: Answer = { kind: 'delivered', capture: { ...body, isPage, isPacked: look === 'packed' } };
  if (asIs) return delivered;

  const text = (): string => new TextDecoder().decode(opening);
  if (isPage) {
    const challenge = challengeIn(reply, opening);
    if (challenge) return challenge;
    if (isSignIn(redirects[0]?.url ?? url, url, opening, promised !== undefined))
      return rejected({ cause: 'signIn', url });
    const wantsFile = promised !== undefined || (wants === 'file' && !namesAPage(stated ?? ''));
    return wantsFile ? rejected({ cause: QUOTA_NOTICE.test(text()) ? 'quota' : 'page', url }) : delivered;
  }
  if (look === 'text' && body.size < 1024 && LFS_POINTER.test(text())) return rejected({ cause: 'pointer', url });
  if (named === 'binary' && look === 'text' && MESSAGE_TYPE.test(type)) return rejected({ cause: 'page', url });
  return named === 'binary' && look === 'empty' ? rejected({ cause: 'empty', url }) : delivered;
}

/** Labels lie both ways, so the bytes have the last word. */
function looksLikePage(
  look: Look,
  headers: HeaderMap,
  promised: 'binary' | 'text' | undefined,
  opening: Uint8Array,
): boolean {
  const [type, labelled] = [mediaType(headers), isLabelledPage(headers)];
  switch (look) {
    case 'document':
      // Plain text may quote a page, and a template is source code.
      return labelled || promised === 'binary' || (promised === 'text' && type !== 'text/plain') || type === '';
    case 'markup':
      return labelled || promised === 'binary';
    case 'text':
      // Scripts label their CSV as HTML unless told otherwise.
      return labelled && (promised !== 'text' || /<\/(html|body)>/i.test(new TextDecoder().decode(opening)));
    default:
      return false;
  }
}
