// Which fields hold what must not go into a copy, as far as their markup shows.
import type { Attributes } from './tree';

const SECRET_WORDS =
  /pass(?!enger|age)|pwd|\bpw\b|\bpin\b|secret|token|api key|private key|\botp\b|one time|2fa|\bmfa\b|verification|security (code|answer)|recovery|\bcc\b|card|\bcv[cvn]|\bcsc\b|\bexp(iry|iration)?\b|\biban\b|\bssn\b|kennwort|karte|prüf|contraseña|clave|tarjeta|carte|cryptogramme|senha|cartão|wachtwoord|hasło|пароль|パスワード|暗証|カード|密码|卡号|비밀번호/;
const NAMING = ['name', 'id', 'autocomplete', 'placeholder', 'aria-label'];

export const asWords = (...texts: (string | null | undefined)[]): string =>
  texts
    .join(' ')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_[\]-]/g, ' ')
    .toLowerCase();

/** By its length and its check digit. */
export function isCardNumber(text: string): boolean {
  const digits = Array.from(text.replaceAll(/[ -]/g, ''), Number).reverse();
  const sum = digits.reduce((all, digit, at) => all + (at % 2 === 0 ? digit : 2 * digit - (digit > 4 ? 9 : 0)), 0);
  return digits.length >= 13 && digits.length <= 19 && sum % 10 === 0;
}

export function isSecretField(attributes: Attributes, value: string, labels: string[] = []): boolean {
  const { type = '' } = attributes;
  if (/^(password|hidden|file)$/i.test(type)) return true;
  // The value of any other is its label, or one of the page's own choices.
  if (/^(submit|reset|button|image|checkbox|radio|range|color)$/i.test(type)) return false;
  return SECRET_WORDS.test(asWords(...NAMING.map((name) => attributes[name]), ...labels)) || isCardNumber(value);
}
