// What in an address lets its holder in.
import { withoutPasswords } from './address';

const SECRET_NAME =
  /(^|[^a-z])sig$|signature|token|ticket|key$|credential|pass(word|wd|code|phrase)?$|^pwd?$|secret|auth(?!or)|authoriz|session|^(code|otp|jwt|sid|hmac|assertion|samlresponse)$/i;
/** These often name the thing that a page is about, as in `?key=PROJ-123`. */
const PLAIN_NAME = /^(key|code|sid|ticket|session)$/i;
/** A shorter value would be found in ordinary text too. */
const LEAST_CHARACTERS = { any: 6, ofPlainName: 12 };

/** The `name=value` pairs of a path's parameters, a query and a fragment. */
const PAIR = /([?&;#])([^?&;#=/]+)=([^&;#]*)/g;

/** As they are written in it. */
function secretsIn(address: string): { name: string; value: string }[] {
  const pairs = Array.from(address.matchAll(PAIR), ([, , name = '', value = '']) => ({ name, value }));
  const all = [{ name: 'password', value: new URL(address).password }, ...pairs];
  return all.filter(({ name, value }) => value !== '' && SECRET_NAME.test(name));
}

export const hasSecrets = (address: string): boolean => secretsIn(address).length > 0;

/** The address without its password, and with the values of its secret parameters taken out. */
export function withoutSecrets(address: string): string {
  const url = new URL(address);
  url.username = url.password = '';
  return url.href.replace(PAIR, (pair, sign: string, name: string) =>
    SECRET_NAME.test(name) ? `${sign}${name}=` : pair,
  );
}

/** The same where addresses must stay apart: `?code=DE` keeps its value, and a token gives way to what `instead` makes of it. */
export function withoutLikelySecrets(address: string, instead: (value: string) => string = () => ''): string {
  return withoutPasswords(address).replace(PAIR, (pair, sign: string, name: string, value: string) =>
    SECRET_NAME.test(name) && value && (!PLAIN_NAME.test(name) || /^[\w%+=-]{12,}$/.test(value))
      ? `${sign}${name}=${instead(value)}`
      : pair,
  );
}

export type Censor = (text: string) => string;

/** Takes the secrets of these addresses out of texts, in which a page may repeat them. Markup is to be written after it. */
export function censorFor(addresses: string[]): Censor {
  const spellings = addresses.flatMap(secretsIn).flatMap(({ name, value }) => {
    const plain = new URLSearchParams(`_=${value}`).get('_') ?? '';
    const isLong = plain.length >= LEAST_CHARACTERS[PLAIN_NAME.test(name) ? 'ofPlainName' : 'any'];
    // An ordinary word, as in `?auth=history`, is what the page is about.
    const isWord = /^\p{L}?\p{Ll}{0,14}$/u.test(plain);
    return isLong && !isWord ? [value, plain, encodeURIComponent(plain), encodeURIComponent(value)] : [];
  });
  const secrets = [...new Set(spellings)];
  return (text) => secrets.reduce(withoutWord, text);
}

/** Inside a longer word or number, it is something else. An escape before it, as in `%3D`, is no letter. */
const withoutWord = (text: string, word: string): string =>
  text.replaceAll(word, (_, at: number) => {
    const [before, after] = [text.slice(Math.max(0, at - 3), at), text.charAt(at + word.length)];
    return /[a-z\d]/i.test((before.startsWith('%') ? '' : before.slice(-1)) + after) ? word : '…';
  });
