// Injected into a page only when the user asks, and possibly more than once.
import { archive } from './archive';
import { ClickMode } from './click-mode';
import { Gatherer } from './gatherer';
import { loadedParts } from './loaded';
import { scriptedFonts } from './scripted-fonts';
import { quiet, settle } from './settle';
import { elementsIn, sightingOfLink, sightingsIn, sightingsInText } from './sightings';
import { snapshot } from './snapshot';
import { sourcePage } from './source-page';
import { thumbnails } from './thumbnails';

if (typeof globalThis.mosey?.scan !== 'function') {
  const gatherer = new Gatherer();
  const clickMode = new ClickMode();

  globalThis.mosey = {
    thumbnails,
    settle,
    quiet,
    loadedParts,
    async snapshot(onlySelected) {
      if (!document.contentType.includes('html')) return undefined;
      const selection = getSelection();
      const ranges = Array.from(
        { length: selection?.rangeCount ?? 0 },
        (_, nth) => selection?.getRangeAt(nth) ?? [],
      ).flat();
      const fonts = await scriptedFonts().catch(() => '');
      return { html: snapshot(document, onlySelected ? ranges : undefined, fonts), page: await sourcePage() };
    },
    gather: (on) => gatherer.turn(on),
    inClickMode: () => clickMode.isOn,
    clickMode: (on) => clickMode.turn(on),

    async scan() {
      return { page: await sourcePage(), sightings: gatherer.all(), prose: gatherer.prose, gathering: gatherer.isOn };
    },

    archiveOne(url) {
      const seen = sightingsIn();
      const same = seen.filter((one) => one.sighting.url === url);
      // Of several links to one address, any could be the one that was clicked, so the strictest policy stands.
      const found =
        same.find(({ sighting }) => sighting.policy === 'no-referrer') ??
        same.find(({ element }) => element.matches(':hover, :focus')) ??
        same[0];
      // The address that an image shows need not be the largest one that it offers.
      const showing = seen.find(({ element }) => element instanceof HTMLImageElement && element.currentSrc === url);
      return archive(
        [found ?? showing ?? { sighting: { url, kind: 'link', text: '' }, element: document.documentElement }],
        true,
      );
    },

    archiveSelection() {
      const selection = getSelection();
      const holder = selection?.anchorNode?.parentElement ?? document.documentElement;
      const links = elementsIn(document).filter(
        (element) =>
          element.matches('a, area') && selection?.containsNode(element, true) && isTouched(element, selection),
      );
      return archive([...links.flatMap(sightingOfLink), ...sightingsInText(String(selection), holder)], false);
    },
  };
}

/** A triple-clicked line's selection ends at the very start of the next line, without any of it. */
function isTouched(link: Element, selection: Selection): boolean {
  if (selection.containsNode(link) || selection.rangeCount !== 1) return true;
  const [selected, shared] = [selection.getRangeAt(0), document.createRange()];
  shared.selectNodeContents(link);
  if (link.contains(selected.startContainer)) shared.setStart(selected.startContainer, selected.startOffset);
  if (link.contains(selected.endContainer)) shared.setEnd(selected.endContainer, selected.endOffset);
  const holdsAnEnd = link.contains(selected.startContainer) || link.contains(selected.endContainer);
  return (
    (holdsAnEnd || selected.intersectsNode(link)) &&
    (String(shared) !== '' || shared.cloneContents().querySelector('img') !== null)
  );
}
