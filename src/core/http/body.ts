import { namesAPage, promiseOf } from '../names/endings';
import { dispositionName, urlName } from '../names/stated';
import { rejected, type Answer } from './answer';
import { challengeIn } from './challenge';
import { mediaType, type Hop } from './hop';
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

const PAGE_TYPE = /^(text\/html|application\/xhtml\+xml)$/;
const FILE_TYPE =
  /^((image|audio|video|font)\/|text\/(csv|tab-)|application\/(pdf|json|msword|vnd\.|.*(zip|tar|compressed)))/;
const MESSAGE_TYPE = /^(application|text)\/(json|xml|problem\+json|plain)$/;

/** Tells the file that was promised from a page that came in its place. `asIs` is the user's "Save anyway". */
export function judgeBody({ opening, ...body }: Body, asIs: boolean): Answer {
  const { redirects, reply } = body;
  const look = lookOf(opening);
  const type = mediaType(reply.headers);
  const stated = dispositionName(reply.headers);
  const names = stated === undefined ? [redirects[0] ?? reply, reply].map(({ url }) => urlName(url)) : [stated];
  const named = names.map(promiseOf).find(Boolean);
  const promised = named ?? (FILE_TYPE.test(type) && !names.some(namesAPage) ? 'text' : undefined);
  const isPage = looksLikePage(look, type, promised, opening);

  if (!asIs) {
    const { url } = reply;
    const challenge = isPage && challengeIn(reply, opening);
    if (challenge) return challenge;
    if (isPage && isSignIn(redirects[0]?.url ?? url, url, opening, promised !== undefined)) {
      return rejected({ cause: 'signIn', url });
    }
    const isMessage = named === 'binary' && look === 'text' && MESSAGE_TYPE.test(type);
    if ((isPage && promised) || isMessage) return rejected({ cause: 'page', url });
    if (named === 'binary' && look === 'empty') return rejected({ cause: 'empty', url });
  }
  return { kind: 'delivered', capture: { ...body, isPage, isPacked: look === 'packed' } };
}

/** Labels lie both ways, so the bytes have the last word. */
function looksLikePage(
  look: Look,
  type: string,
  promised: 'binary' | 'text' | undefined,
  opening: Uint8Array,
): boolean {
  const labelled = PAGE_TYPE.test(type);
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
