// Finds the addresses that a page shows.
import { promiseOf } from '../names/endings';
import { urlName } from '../names/stated';
import { isDecoration, largestOffer, lazyAddresses } from './pictures';
import { hasMethodIn, policyIn } from './policy';
import type { Kind, Sighting } from './sighting';
import type { Surroundings } from './surroundings';
import { isHidden, type Attributes, type Tag } from './tree';

const MOST_CHARACTERS = 200;

const folded = (text: string): string => text.replace(/\s+/g, ' ').trim().slice(0, MOST_CHARACTERS);

export interface Finding {
  resolve(address: string | undefined): string | undefined;
  /** Told of each sighting as it begins, with its element's tag. */
  found?(sighting: Sighting, tag: Tag): void;
  /** The addresses that are written out in a text, if those are wanted. */
  addressesIn?(text: string): string[];
}

export class Sightings {
  readonly all: Sighting[] = [];
  /** The last one so far. */
  heading: string | undefined;
  readonly #finding: Finding;
  #link: { sighting: Sighting; tag: Tag } | undefined;
  #lastLink: Sighting | undefined;
  #sources: Attributes[] = [];

  constructor(finding: Finding) {
    this.#finding = finding;
  }

  get inLink(): boolean {
    return this.#link !== undefined;
  }

  enter(tag: Tag, around: Surroundings): void {
    const { name, attributes } = tag;
    switch (name) {
      case 'a':
      case 'area':
        this.#enterLink(tag, around);
        break;
      case 'picture':
        this.#sources = [];
        break;
      case 'img':
        this.#picture(
          largestOffer(attributes, this.#sources.splice(0)),
          { ...attributes, ...tag.drawn?.picture?.shown },
          tag,
          around,
        );
        break;
      case 'image':
        this.#picture(attributes.href ?? attributes['xlink:href'], attributes, tag, around);
        break;
      case 'source':
      case 'video':
      case 'audio':
      case 'track':
        if (name === 'source') this.#sources.push(attributes);
        this.#see('media', attributes.src ?? attributes['data-src'], tag, around);
        this.#see('image', attributes.poster, tag, around);
        break;
      case 'iframe':
      case 'frame':
      case 'embed':
      case 'object':
        this.#frame(tag, around);
        break;
      default:
        if (this.#link && (name === 'i' || name === 'svg' || attributes.class?.includes('icon')))
          this.#mark(attributes.class);
    }
    for (const address of tag.drawn?.backgrounds ?? backgroundsIn(attributes))
      this.#picture(address, { height: tag.drawn && String(tag.drawn.side() || Infinity) }, tag, around);
  }

  text(text: string, tag: Tag, around: Surroundings): void {
    if (this.#link) {
      const { sighting } = this.#link;
      if (sighting.text.length < 2 * MOST_CHARACTERS) sighting.text += text.replace(/\s+/g, ' ');
      return;
    }
    const { after = '' } = this.#lastLink ?? {};
    if (this.#lastLink && after.length < MOST_CHARACTERS) this.#lastLink.after = after + text.slice(0, MOST_CHARACTERS);
    for (const address of this.#finding.addressesIn?.(text) ?? []) this.#see('text', address, tag, around);
  }

  leave(tag: Tag): void {
    if (tag !== this.#link?.tag) return;
    const { sighting } = this.#link;
    sighting.text = folded(sighting.text) || folded(sighting.alt || sighting.label || sighting.title || '');
    [this.#lastLink, this.#link] = [sighting, undefined];
  }

  #enterLink(tag: Tag, around: Surroundings): void {
    const { attributes } = tag;
    const { href = attributes['xlink:href'], rel, title, type, download, 'aria-label': label } = attributes;
    // A lightbox keeps its picture in an attribute of its own.
    const address = /^(#(?![!/].)|javascript:|$)/.test(href ?? '') ? lazyAddresses(attributes)[0] : href;
    const sighting = this.#see('link', address, tag, around);
    if (!sighting) return;
    Object.assign(sighting, {
      text: '',
      rel,
      title,
      type,
      download,
      label,
      hasMethod: hasMethodIn(attributes) || undefined,
    });
    if (this.#link) this.leave(this.#link.tag);
    this.#link = { sighting, tag };
    this.#mark(attributes.class, around.itemClasses);
  }

  /** Notes what an icon says of the open link. */
  #mark(...words: (string | undefined)[]): void {
    const link = this.#link?.sighting;
    const { icon = '' } = link ?? {};
    if (link && icon.length < 2 * MOST_CHARACTERS) link.icon = [icon, ...words].join(' ').trim() || undefined;
  }

  #picture(address: string | undefined, attributes: Attributes, tag: Tag, around: Surroundings): void {
    const [sighting, link] = [this.#see('image', address, tag, around), this.#link?.sighting];
    const isMinor = !sighting || isDecoration(attributes, sighting.url);
    if (link && (!link.isThumbnail || !link.alt)) link.alt = attributes.alt || link.alt;
    if (isMinor) this.#mark(attributes.alt, attributes.src?.slice(-40));
    if (!sighting) return;

    const { picture } = tag.drawn ?? {};
    const sizeFor = (url: string): Sighting['size'] =>
      picture && { width: picture.width, height: picture.height, isLeast: picture.url !== url };
    const width = Number(attributes.width) || undefined;
    Object.assign(sighting, { isMinor: isMinor || undefined, inLink: link?.url, width, size: sizeFor(sighting.url) });
    // The icon behind a link or a line of text is not what their title speaks of.
    if (isMinor && tag.name !== 'img') sighting.text = '';
    if (link && !isMinor && !link.isThumbnail) Object.assign(link, { isThumbnail: true, size: sizeFor(link.url) });
  }

  #frame(tag: Tag, around: Surroundings): void {
    const { src, data, type } = tag.attributes;
    const sighting = isHidden(tag.attributes) ? undefined : this.#see('frame', src ?? data, tag, around);
    if (!sighting) return;
    sighting.type = type;
    if (!tag.name.endsWith('frame') || promiseOf(urlName(sighting.url))) sighting.kind = 'document';
  }

  #see(kind: Kind, address: string | undefined, tag: Tag, { inMenu }: Surroundings): Sighting | undefined {
    const url = this.#finding.resolve(address);
    if (!url) return undefined;
    const { alt, 'aria-label': label, title } = tag.attributes;
    const sighting: Sighting = {
      url,
      kind,
      text: folded(alt || label || title || ''),
      policy: policyIn(tag.attributes),
      inMenu: inMenu || undefined,
      heading: inMenu ? undefined : this.heading,
    };
    this.all.push(sighting);
    this.#finding.found?.(sighting, tag);
    return sighting;
  }
}

function backgroundsIn({ style }: Attributes): string[] {
  const address = style && /url\(\s*['"]?([^'")\s][^'")]*)/.exec(style)?.[1];
  return address ? [address] : [];
}
