import type { ComponentChildren, JSX } from 'preact';

export function Masthead({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <header class="masthead">
      <img src="/icons/48.png" alt="" width="24" height="24" />
      <h1>{title}</h1>
      {children}
    </header>
  );
}
