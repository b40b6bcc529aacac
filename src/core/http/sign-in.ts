import type { Page } from '../page/page';
import { hostOf, httpUrl } from '../url/address';
import type { Hop } from './hop';

/** A whole part of a host name or path: an article may well have "log-in" in its title. */
const SIGN_IN_ADDRESS =
  /(^|[/.])((wp-|service|user_?)?log[-_]?[io]n|sign[-_]?in|sso|saml2?|idp|wayf|shibboleth|oauth2?|authori[sz]e|authenticate)([/.;]|$)/i;
const SIGN_IN_TITLE =
  /\b((log|sign)[ -]?(in|on)|authenticat\w+|anmeld\w+|connexion|iniciar sesi.n|accedi|entrar|inloggen)\b|ログイン|登录|登入|로그인|вход/i;

/** The whole heading of a page that stands in for a protected one. */
const DENIAL_HEADING =
  /^\P{L}*((permission|access) denied|not authori[sz]ed|unauthori[sz]ed|forbidden|(zugang|zugriff) verweigert|(autorisation|acc.s) refus.e?|(permiso|acceso) denegado|accesso negato|(permiss.o|acesso) negad[ao]|toegang geweigerd|brak dost.pu|доступ запрещ.н|アクセスが拒否されました|拒绝(授权|访问))\P{L}*$/iu;
const SIGN_IN_HEADING = /^\W*((log|sign)[ -]?in|authentication) (is )?required\W*$/i;

const BARE_FORM_CHARACTERS = 200;
/** A sign-in page's terms and advice are shorter than this. */
const ARTICLE_LETTERS = 800;

export const isSignInAddress = ({ hostname, pathname }: URL): boolean => SIGN_IN_ADDRESS.test(hostname + pathname);

/** Where the user can mend things: not at a sign-in or check on another host, which needs to know who sent them. */
export function addressBehind(redirects: Hop[], url: string): string {
  const way = [...redirects.map((hop) => hop.url), url];
  const isDetour = (one: string, nth: number): boolean =>
    nth > 0 && (isSignInAddress(new URL(one)) || new URL(one).search.includes(hostOf(way[0] ?? url)));
  return way.findLast((one, nth) => !isDetour(one, nth)) ?? url;
}

/** What a link is for. A library proxy's link is its sign-in address, with the real one in its query. */
export function targetOf(link: string): string {
  const [, escaped, plain] = /[?&](?:qurl=([^&]+)|url=(.+))/i.exec(link) ?? [];
  const target = escaped ?? plain;
  if (target === undefined || !(isSignInAddress(new URL(link)) || link.includes('/redirector/'))) return link;
  return (httpUrl(target) ?? httpUrl(new URLSearchParams(`_=${target}`).get('_') ?? ''))?.href ?? link;
}

/**
 * Whether a page that came for `link` asks the user to sign in. Many real pages have a login box in a corner,
 * so a password field settles it only where a file was promised.
 */
export function isSignIn(link: string, pageUrl: string, page: Page, fileWasPromised: boolean): boolean {
  const [asked, got] = [new URL(targetOf(link)), new URL(pageUrl)];
  if (isSignInAddress(asked)) return false;
  const isElsewhere = asked.host + asked.pathname !== got.host + got.pathname;
  const leadsBack =
    isElsewhere && asked.pathname !== '/' && [...got.searchParams.values()].some((one) => one.includes(asked.pathname));
  // An article may be about signing in, and have the site's own box beside it.
  if (!fileWasPromised && !leadsBack && page.prose >= ARTICLE_LETTERS && !(isSignInAddress(got) && page.hasPassword))
    return false;
  // A manual has chapters on single sign-on.
  const mayAsk =
    fileWasPromised || page.isSlight || page.hasPassword || got.search !== '' || SIGN_IN_TITLE.test(page.title);
  if (
    (isSignInAddress(got) && mayAsk) ||
    page.forms.some(({ fields }) => fields.some(([name]) => name === 'SAMLRequest'))
  )
    return true;

  const isWall = SIGN_IN_HEADING.test(page.heading) || (page.hasPassword && DENIAL_HEADING.test(page.heading));
  if (isWall && page.isAllRead) return true;

  const isTitled = SIGN_IN_TITLE.test(page.title);
  if (page.hasPassword)
    return (
      fileWasPromised ||
      leadsBack ||
      isTitled ||
      (isElsewhere && page.text.length < BARE_FORM_CHARACTERS && !page.metas.has('citation_title'))
    );
  // Single sign-on asks for a name or an institution first.
  return (isTitled && (fileWasPromised || leadsBack)) || (leadsBack && page.isSlight && SIGN_IN_TITLE.test(page.text));
}
