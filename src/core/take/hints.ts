// What an address suggests of its page. A hint has a page asked for later or more carefully, and never drops it.

/** These often show the same page in another order or form. */
const VIEW_KEY = /^(sort\w*|order(_?by)?|[CO]|print\w*|replytocom|share|ical|outlook-ical|filter\w*|facet\w*)$/;
const TOOL_KEY = /^(oldid|diff|rev|veaction|redlink)$/;
const TOOL = /^(do|action)$/;
const TOOL_ACTION =
  /^(edit|history|diff|revisions?|backlinks?|index|recent|media|admin|login|register|profile|search|print|export\w*|raw|info|purge|(un)?watch|subscribe|reply|post|resendpwd)$/i;
const TOOL_PATH =
  /\b(Special|Spezial|Sp%C3%A9cial|Especial)(:|%3A)|\/lib\/exe\/(?!fetch)|\/(_export|_detail|wp-admin|wp-json)\/|\/(feed|xmlrpc|wp-login)\.php/;

export interface Hint {
  /** The same for the addresses that have one reason to be suspect. */
  family: string;
  /** It may do something for a reader who is signed in, such as lock a page for editing. */
  isTool: boolean;
}

export const namesSignIn = (url: string): boolean =>
  /\b(log|sign)[-_]?[io]n(\.\w+|\/)?$/i.test(url.split('?', 1).join());

export function hintOf(address: string): Hint | undefined {
  const query = address.includes('?') ? [...new URL(address).searchParams] : [];
  const tool =
    TOOL_PATH.exec(address)?.[0] ??
    query.find(([key, value]) => TOOL.test(key) && TOOL_ACTION.test(value))?.join('=') ??
    query.find(([key]) => TOOL_KEY.test(key))?.[0] ??
    // With the way back in it, it is another address on each page.
    (query.length > 0 && namesSignIn(address) ? 'sign-in' : undefined);
  const family = tool ?? query.find(([key]) => VIEW_KEY.test(key))?.[0];
  return family === undefined ? undefined : { family, isTool: tool !== undefined };
}

/** In `?title=File:A.jpg&action=protect`, the file is only what is acted on. */
export const namesADeed = (address: string): boolean =>
  [...new URL(address).searchParams].some(
    ([key, value]) => TOOL.test(key) && !/download|^get|file|attach/i.test(value),
  );
