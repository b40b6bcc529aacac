import type { Answer } from './answer';
import { mediaType, type Hop } from './hop';

/** Each needs a real tag or script, so that an article about bot checks is not taken for one. */
const MARKS = [
  // Anubis
  /<script\b[^<>]*\bid=["']?anubis_challenge/i,
  /<(script|img|link)\b[^<>]*\/\.within\.website\/x\/cmd\/anubis\//i,
  /<title>\s*(Making sure you.{1,6}re not a bot|Checking you are not a bot)!?\s*</i,
  // Cloudflare, AWS and DataDome, where a proxy has dropped their headers
  /<script\b[^<>]*>[^<]{0,200}window\.(_cf_chl_opt|gokuProps)\s*=/,
  /<(script|iframe)\b[^<>]*\/\/[\w.]*captcha-delivery\.com\//i,
];

export const challenged = ({ status, url }: Hop): Answer => ({ kind: 'challenged', status, site: new URL(url).origin });

export function announcesChallenge({ headers }: Hop): boolean {
  const actions = [headers['cf-mitigated'], headers['x-amzn-waf-action'], headers['x-vercel-mitigated']];
  return actions.some((action) => /challenge|captcha/i.test(action ?? ''));
}

/** Whether the body of a reply that gives no file is worth a look. */
export function mayHideChallenge({ status, headers }: Hop): boolean {
  return status !== 200 && status !== 404 && mediaType(headers) === 'text/html' && headers['retry-after'] === undefined;
}

export function challengeIn(reply: Hop, page: Uint8Array): Answer | undefined {
  const html = new TextDecoder().decode(page);
  return MARKS.some((mark) => mark.test(html)) ? challenged(reply) : undefined;
}
