// Which of a page's fields hold what must not go into a copy. When in doubt, a field is left empty.
import { asWords, isCardNumber, isSecretField } from '../core/page/secret-fields';

const REVEALS = /\b(show|hide|reveal|eye|visibility|unmask|anzeigen|verbergen|afficher|masquer|mostrar|ocultar)\b/;

type Field = HTMLInputElement | HTMLTextAreaElement;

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
  const attributes = Object.fromEntries(Array.from(field.attributes, ({ name, value }) => [name, value]));
  if (isSecretField(attributes, field.value, labels)) return true;
  if (!/^(none)?$/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'))) return true;
  if (field.localName === 'input' && hasSwitch(field)) return true;

  const others = [...(field.getRootNode() as ParentNode).querySelectorAll('input')];
  const mayBeCode = /^[\d /]{3,7}$/.test(field.value);
  return others.some(
    ({ type, value }) => (type === 'password' && value === field.value) || (mayBeCode && isCardNumber(value)),
  );
}
