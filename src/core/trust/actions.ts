import { promiseOf } from '../names/endings';
import { urlName } from '../names/stated';

const WORDS = String.raw`(log|sign)[ _-]?(out|off)|unsubscribe|opt[ _-]?out|delete|remove|destroy|deactivate|revoke|unenrol+|abmelden`;
const IN_ADDRESS = new RegExp(
  String.raw`[/?&=_.](${WORDS})([_-]?(account|all|item|file|user|post|me|session))?([/?&=.;]|$)`,
  'i',
);
const IN_TEXT = new RegExp(String.raw`^\W*(${WORDS})\b.{0,25}$`, 'i');

/** Whether following a link may do something, such as sign out, delete or unsubscribe. */
export function looksLikeAction(url: string, text = ''): boolean {
  const { pathname, search } = new URL(url);
  if (!promiseOf(urlName(url))) return IN_ADDRESS.test(pathname + search) || IN_TEXT.test(text);
  // A file may be called anything.
  return IN_ADDRESS.test(pathname.slice(0, pathname.lastIndexOf('/') + 1) + search);
}
