// Which of a page's fields hold what must not go into a copy. When in doubt, a field is left empty.

const SECRET_WORDS =
  /pass(?!enger|age)|pwd|\bpw\b|\bpin\b|secret|token|api key|private key|\botp\b|one time|2fa|\bmfa\b|verification|security (code|answer)|recovery|\bcc\b|card|\bcv[cvn]|\bcsc\b|\bexp(iry|iration)?\b|\biban\b|\bssn\b|kennwort|karte|prüf|contraseña|clave|tarjeta|carte|cryptogramme|senha|cartão|wachtwoord|hasło|пароль|パスワード|暗証|カード|密码|卡号|비밀번호/;
const REVEALS = /\b(show|hide|reveal|eye|visibility|unmask|anzeigen|verbergen|afficher|masquer|mostrar|ocultar)\b/;

type Field = HTMLInputElement | HTMLTextAreaElement;

const asWords = (...texts: (string | null | undefined)[]): string =>
  texts
    .join(' ')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_[\]-]/g, ' ')
    .toLowerCase();

/** By its length and its check digit. */
function isCardNumber(text: string): boolean {
  const digits = Array.from(text.replaceAll(/[ -]/g, ''), Number).reverse();
  const sum = digits.reduce((all, digit, at) => all + (at % 2 === 0 ? digit : 2 * digit - (digit > 4 ? 9 : 0)), 0);
  return digits.length >= 13 && digits.length <= 19 && sum % 10 === 0;
}

/** A password that is being shown is an ordinary field but for the switch beside it. */
function hasSwitch(field: Field): boolean {
  const says = (element: Element): string =>
    asWords(
      element.textContent.slice(0, 40),
      ...['aria-label', 'title', 'class', 'id'].map((name) => element.getAttribute(name)),
    );
  const isField = (element: Element): boolean =>
    element.matches('input:not([type=checkbox], [type=button]), textarea, select');
  for (let from: Element | null = field, up = 0; from && up < 3; from = from.parentElement, up++) {
    for (let next = from.nextElementSibling, far = 0; next && far < 3; next = next.nextElementSibling, far++) {
      const all = [next, ...next.querySelectorAll('*')];
      if (all.some(isField)) return false;
      if (all.some((one) => one.matches('button, label, i, svg, span, a, [role]') && REVEALS.test(says(one))))
        return true;
    }
  }
  return false;
}

export function isSecret(field: Field): boolean {
  if (/^(password|hidden|file)$/.test(field.type)) return true;
  if (field.value === '' || !/^(text|tel|number|textarea)$/.test(field.type)) return false;
  const labels = Array.from(field.labels ?? [], ({ textContent }) => textContent.slice(0, 80));
  const names = ['name', 'id', 'autocomplete', 'placeholder', 'aria-label'].map((name) => field.getAttribute(name));
  if (SECRET_WORDS.test(asWords(...names, ...labels)) || isCardNumber(field.value)) return true;
  if (!/^(none)?$/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'))) return true;
  if (field.localName === 'input' && hasSwitch(field)) return true;

  const others = [...(field.getRootNode() as ParentNode).querySelectorAll('input')];
  const mayBeCode = /^[\d /]{3,7}$/.test(field.value);
  return others.some(
    ({ type, value }) => (type === 'password' && value === field.value) || (mayBeCode && isCardNumber(value)),
  );
}
