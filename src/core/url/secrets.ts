// What in an address lets its holder in.

const SECRET_NAME =
  /sig|token|ticket|key$|credential|pass(word|wd|code|phrase)?$|^pwd?$|secret|auth(?!or)|authoriz|session|^(code|otp|jwt|sid|hmac|assertion|samlresponse)$/i;
/** A shorter value would be found in ordinary text too. */
const LEAST_CHARACTERS = 6;

/** The `name=value` pairs of a path's parameters, a query and a fragment. */
const PAIR = /([?&;#])([^?&;#=/]+)=([^&;#]*)/g;

/** As they are written in it. */
function secretsIn(address: string): string[] {
  const { password } = new URL(address);
  const values = Array.from(address.matchAll(PAIR), ([, , name = '', value = '']) =>
    SECRET_NAME.test(name) ? value : '',
  );
  return [password, ...values].filter(Boolean);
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

/** Takes the secrets of these addresses out of a text, in which a page may repeat them in its links or its title. */
export function withoutSecretsOf(addresses: string[], text: string): string {
  const spellings = addresses.flatMap(secretsIn).flatMap((written) => {
    const plain = new URLSearchParams(`_=${written}`).get('_') ?? '';
    return [written, plain, encodeURIComponent(plain), encodeURIComponent(written)];
  });
  // An ordinary word, as in `?key=history`, is what the page is about.
  const secrets = spellings.filter((one) => one.length >= LEAST_CHARACTERS && !/^\p{L}?\p{Ll}{0,14}$/u.test(one));
  return [...new Set(secrets)].reduce((rest, secret) => rest.replaceAll(secret, ''), text);
}
