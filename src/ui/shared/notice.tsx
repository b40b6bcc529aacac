import type { ComponentChildren, JSX } from 'preact';

interface Props {
  text: string;
  /** Red is for what needs the user. */
  urgent?: boolean;
  /** The buttons that mend it. */
  children?: ComponentChildren;
}

export function Notice({ text, urgent, children }: Props): JSX.Element {
  return (
    <div class={urgent ? 'notice urgent stack' : 'notice stack'}>
      <p role={urgent ? 'alert' : 'status'}>{text}</p>
      {children && <div class="row wrap">{children}</div>}
    </div>
  );
}
