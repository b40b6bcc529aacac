/** A whole part of a host name or path: an article may well have "log-in" in its title. */
const SIGN_IN_ADDRESS =
  /(^|[/.])((wp-|service|user_?)?log[-_]?[io]n|sign[-_]?in|sso|saml2?|idp|shibboleth|oauth2?|authorize)([/.;]|$)/i;
const PASSWORD_FIELD = /<input\b[^<>]*\btype\s*=\s*["']?password/i;
const SIGN_IN_TITLE = /<title[^<>]*>[^<]{0,200}\b(log|sign)[ -]?(in|on)\b/i;

export const isSignInAddress = ({ hostname, pathname }: URL): boolean => SIGN_IN_ADDRESS.test(hostname + pathname);

/**
 * Whether a page that came for `link` asks the user to sign in. Many real pages have a login box in a corner,
 * so a password field settles it only where a file was promised.
 */
export function isSignIn(link: string, pageUrl: string, page: Uint8Array, fileWasPromised: boolean): boolean {
  const [asked, got] = [new URL(link), new URL(pageUrl)];
  if (isSignInAddress(got) && !isSignInAddress(asked)) return true;

  const html = new TextDecoder().decode(page);
  if (!PASSWORD_FIELD.test(html)) return false;
  const leadsBack =
    asked.pathname !== got.pathname && [...got.searchParams.values()].some((value) => value.includes(asked.pathname));
  return fileWasPromised || leadsBack || (SIGN_IN_TITLE.test(html) && !isSignInAddress(asked));
}
