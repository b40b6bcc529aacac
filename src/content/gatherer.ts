import type { Sighting } from '../core/page/sighting';
import { withoutFragment } from '../core/url/address';
import { elementsIn, read } from './sightings';

/** Keeps what a page has shown, for galleries that reuse their elements as the user scrolls. */
export class Gatherer {
  isOn = false;
  /** The page's letters of running text, when it was last read whole. */
  prose = 0;
  #wasOn = false;
  readonly #gathered = new Map<string, Sighting>();
  readonly #observer = new MutationObserver((changes) => {
    for (const { attributeName, target, addedNodes } of changes) {
      // A gallery restyles its whole frame at each step of a scroll.
      const isFrame = attributeName === 'style' && target instanceof Element && target.childElementCount > 2;
      for (const node of attributeName === null ? addedNodes : isFrame ? [] : [target])
        if (node instanceof Element && node.isConnected) this.#take(node);
    }
  });

  turn(on: boolean): void {
    this.isOn = on;
    this.#wasOn ||= on;
    this.#observer.disconnect();
    if (!on) return;
    this.#watch(document);
    this.#take(document.documentElement);
  }

  all(): Sighting[] {
    // What was gathered stays when the gathering ends.
    if (!this.#wasOn) this.#gathered.clear();
    this.#take(document.documentElement);
    return [...this.#gathered.values()];
  }

  #watch(root: Node): void {
    const attributeFilter = ['href', 'src', 'srcset', 'data-src', 'data-srcset', 'style', 'poster'];
    this.#observer.observe(root, { subtree: true, childList: true, attributeFilter });
  }

  #take(root: Element): void {
    for (const { shadowRoot } of this.isOn ? [root, ...elementsIn(root)] : []) if (shadowRoot) this.#watch(shadowRoot);
    const { seen, prose } = read(root);
    if (root === document.documentElement) this.prose = prose;
    for (const { sighting } of seen) {
      const key = withoutFragment(sighting.url);
      const first = this.#gathered.get(key);
      // A picture often links to a file before its title does.
      if (first)
        Object.assign(first, {
          text: first.text || sighting.text,
          inMenu: first.inMenu && sighting.inMenu,
          size: first.size ?? sighting.size,
        });
      else this.#gathered.set(key, sighting);
    }
  }
}
