import type { Page } from '../page/page';
import { mediaType, type Hop } from './hop';
import type { Verdict } from './verdict';

/** Each needs a real tag or script, so that an article about bot checks is not taken for one. */
const MARKS = [
  // Anubis
  /<script\b[^<>]*\bid=["']?anubis_challenge/i,
  /<(script|img|link)\b[^<>]*\/\.within\.website\/x\/cmd\/anubis\//i,
  // Cloudflare, AWS and DataDome, where a proxy has dropped their headers
  /<script\b[^<>]*>[^<]*window\.(_cf_chl_opt|gokuProps)\s*=/,
  /<(script|iframe)\b[^<>]*[./]captcha-delivery\.com\//i,
];

/** Guarded sites put some of these into their real pages too, so they count only on one that says little. */
const SLIGHT_MARKS = [
  // Fastly
  /<(link|img)\b[^<>]*\/_fs-ch-/i,
  // PubMed Central
  /\bPOW_CHALLENGE\s*=|cloudpmc-viewer-pow/,
  // Imperva
  /<iframe\b[^<>]*\/_Incapsula_Resource\?/i,
  // Akamai
  /[?&]bm-verify=|\bid=["']?sec-(if-)?cpt-/i,
];
/** A script that a guarded app has too, but an app has a title. */
const GUARD_SCRIPT = /<script\b[^<>]*\/(_Incapsula_Resource\?|_fs-ch-)/i;
const TITLE =
  /^(making sure you.re not a bot|checking you are not a bot|client challenge|just a moment|pardon our interruption)[ !.…]*$|^radware (bot manager|block|captcha|page)\b/i;
const WORDS =
  /\b(checking your browser|verifying your browser|(verify(ing)?|confirm|prove)( that)? you( a|.)re (a )?(human|not a (ro)?bot)|are you a (ro)?bot)\b/i;
const WIDGET =
  /\bclass=["'][^"'<>]*\b(g-recaptcha|h-captcha|cf-turnstile)\b|<img\s([^<>]*\s)?src=["']?[^\s"'<>]*captcha/i;

export const challenged = ({ status, url }: Hop): Verdict => ({ kind: 'challenged', status, url });

export function announcesChallenge({ headers }: Hop): boolean {
  const actions = [headers['cf-mitigated'], headers['x-amzn-waf-action'], headers['x-vercel-mitigated']];
  return actions.some((action) => /challenge|captcha/i.test(action ?? ''));
}

/** Whether the body of a reply that gives no file is worth a look. */
export function mayHideChallenge({ status, headers }: Hop): boolean {
  return status !== 200 && status !== 404 && mediaType(headers) === 'text/html' && headers['retry-after'] === undefined;
}

/** A check that is not known here is still caught, as a page that comes for link after link. */
export function challengeIn(reply: Hop, opening: Uint8Array, page: Page, mayHoldAForm = false): Verdict | undefined {
  const html = new TextDecoder().decode(opening);
  const isSlightCheck = (): boolean =>
    TITLE.test(page.title) ||
    SLIGHT_MARKS.some((mark) => mark.test(html)) ||
    (page.title === '' && GUARD_SCRIPT.test(html)) ||
    // On a contact or sign-in form, a captcha guards only the form.
    (((!mayHoldAForm && WIDGET.test(html)) || WORDS.test(page.text)) && !page.hasPassword && !/<textarea/i.test(html));
  const isCheck = MARKS.some((mark) => mark.test(html)) || (page.isSlight && isSlightCheck());
  return isCheck ? challenged(reply) : undefined;
}
