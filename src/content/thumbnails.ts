import { elementsIn, sightingsIn } from './sightings';

const SIZE_PX = 220;

/** Each is a data address; or for a picture that the page may show and not read, the address that it shows. */
export function thumbnails(urls: string[]): (string | undefined)[] {
  const images = new Map<string, HTMLImageElement>();
  for (const { sighting, element } of elementsIn(document)
    .filter(isLoaded)
    .flatMap((image) => sightingsIn(image)))
    // A small picture often links to the large one.
    for (const url of [sighting.url, sighting.inLink]) if (url && isLoaded(element)) images.set(url, element);
  return urls.map((url) => draw(images.get(url)));
}

const isLoaded = (element: Element): element is HTMLImageElement =>
  element instanceof HTMLImageElement && element.complete && element.naturalWidth > 1;

function draw(image: HTMLImageElement | undefined): string | undefined {
  if (!image) return undefined;
  const scale = SIZE_PX / Math.max(image.naturalWidth, image.naturalHeight);
  const [width, height] = [Math.ceil(image.naturalWidth * scale), Math.ceil(image.naturalHeight * scale)];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  try {
    canvas.getContext('2d')?.drawImage(image, 0, 0, width, height);
    return canvas.toDataURL('image/webp');
  } catch {
    // An image from another origin taints the canvas.
    return image.currentSrc;
  }
}
