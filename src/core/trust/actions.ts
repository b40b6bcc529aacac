// No list of words is right both ways, so Mosey suspects widely and makes doubt cheap.
import { extensionOf, namesAPage, namesAScript, promiseOf } from '../names/endings';
import { nameInText } from '../names/hints';
import { decodeName } from '../names/stated';
import { ORDINARY, PROOF_KEY, TELLING, UNSPACED } from './action-words';

/**
 * `action`: it may do something even without a sign-in, so it is never asked for. `doubtful`: it is only words, so it
 * is asked for without the user's credentials, and the answer shows what it is.
 */
export type Suspicion = 'action' | 'doubtful';

/** What a page says of a link. `hasMethod`: it would not follow it with a plain GET. */
export interface Label {
  text?: string;
  hasMethod?: boolean;
}

const AT_AN_END = new RegExp(`^(do ?)?(${TELLING})( |$)|(^| )(${TELLING})$`, 'u');
const RUN_TOGETHER = /^(delete|remove|logout)(account|all|item|file|user|post|comment|me|session)$/;
const ALONE = new RegExp(`^(${ORDINARY})$`);
/** More than this is a title or a sentence. */
const MOST = { words: 4, characters: 60 };

const wordsOf = (text: string): string[] =>
  text.length > MOST.characters
    ? []
    : (text
        .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
        .toLowerCase()
        .match(/[\p{L}\p{M}]+/gu) ?? []);

function soundsLikeAction(text: string, isCode: boolean): boolean {
  const words = wordsOf(text);
  const phrase = words.join(' ');
  if (words.length === 0 || words.length > MOST.words) return false;
  const ordinary = words.length === 1 || (isCode && words.length === 2) ? words : [];
  return (
    AT_AN_END.test(phrase) ||
    RUN_TOGETHER.test(phrase) ||
    ordinary.some((word) => ALONE.test(word)) ||
    (phrase.length <= 12 && UNSPACED.test(phrase))
  );
}

const isToken = (text: string): boolean =>
  /^[\w=.-]{16,}$/.test(text) && /\d/.test(text) && /^[\da-f-]+$|[A-Z]|^[^_.-]+$/.test(text);
const isId = (text = ''): boolean => /^\d+$/.test(text) || isToken(text);

export function suspicionOf(address: string, { text = '', hasMethod }: Label = {}): Suspicion | undefined {
  if (hasMethod) return 'action';
  const { pathname, search, searchParams } = new URL(address);
  const query = search ? [...searchParams] : [];
  if (query.some(([key, value]) => value !== '' && PROOF_KEY.test(key))) return 'action';

  const parts = pathname
    .split('/')
    .filter(Boolean)
    .map((part) => decodeName(part));
  const last = pathname.endsWith('/') ? '' : (parts.at(-1) ?? '');
  const isPage = namesAPage(last) || namesAScript(last) || extensionOf(last) === '';
  // A file may be called anything.
  const names = isPage
    ? parts.map((part) => (part === last && extensionOf(part) ? part.slice(0, part.lastIndexOf('.')) : part))
    : parts.slice(0, -1);
  const isSuspect = (name: string): boolean => !name.includes('/') && soundsLikeAction(name, !/[- ]/.test(name));
  // In `/exit/polls`, an ordinary word is only a folder's name.
  const isFolder = (nth: number): boolean =>
    ALONE.test(names[nth] ?? '') && nth < parts.length - 1 && !isId(names[nth + 1]);
  const at = names.findIndex(
    (name, nth) =>
      (isSuspect(name) && !isFolder(nth)) || (names[nth - 1] === 'session' && isSuspect(`session ${name}`)),
  );
  // `cancel_url` is a setting, and `q=delete` is a search.
  const inQuery = query.filter(
    ([key, value]) =>
      (wordsOf(key).length <= 3 && !/url$/i.test(key) && isSuspect(key)) ||
      (!/^(q|s|query|search|tag)$/.test(key) && isSuspect(value)),
  );
  const inText = isPage && !promiseOf(nameInText(text)) && soundsLikeAction(text.trim(), false);
  if (at < 0 && inQuery.length === 0 && !inText) return undefined;

  const others = query.filter((pair) => !inQuery.includes(pair));
  const hasIdInQuery = query.some(([, value]) => isId(value)) || others.some(([, value]) => value !== '');
  const around = at < 0 ? names.slice(-1) : [names[at - 1], names[at + 1], /[-_](\d+)$/.exec(names[at] ?? '')?.[1]];
  const hasIdInPath = (isPage || inQuery.length > 0) && (around.some(isId) || names.some(isToken));
  return hasIdInQuery || hasIdInPath ? 'action' : 'doubtful';
}
