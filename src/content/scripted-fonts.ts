// A font that a script added tells nobody its address. It is known among those that the page loaded by the shape of its letters.
import { fromCache, loadedFonts } from './loaded';

const SAMPLE = ['Hamburg', 'jiffy', 'QW 1790', 'Жук', '永あ', '\ue000\ue900\uf007'];
const PROBE = 'mosey-probe';
const MOST_FONTS = 30;

function shapeOf(family: string, { style, weight }: FontFace): string {
  const context = document.createElement('canvas').getContext('2d');
  if (!context) return '';
  context.font = `${style.split(' ', 1).join()} ${weight.split(' ', 1).join()} 100px ${JSON.stringify(family)}, monospace`;
  return SAMPLE.map((text) => context.measureText(text))
    .flatMap(({ width, actualBoundingBoxAscent }) => [width, actualBoundingBoxAscent])
    .join();
}

/** Only those that a sheet did not declare can be taken out of the set. */
function scripted(): FontFace[] {
  const faces: FontFace[] = [];
  document.fonts.forEach((face) => faces.push(face));
  const added = faces.filter((face) => document.fonts.delete(face));
  for (const face of added) document.fonts.add(face);
  return added.filter(({ status }) => status === 'loaded').slice(0, MOST_FONTS);
}

/** As a sheet. */
export async function scriptedFonts(): Promise<string> {
  const faces = new Set(scripted());
  let css = '';
  for (const url of faces.size > 0 ? loadedFonts().slice(0, MOST_FONTS) : []) {
    const bytes = await (await fromCache(url))?.arrayBuffer();
    for (const face of faces) {
      const { style, weight, stretch, unicodeRange } = face;
      const family = face.family.replace(/^["']|["']$/g, '');
      const probe = new FontFace(PROBE, bytes ?? `url(${JSON.stringify(url)})`, {
        style,
        weight,
        stretch,
        unicodeRange,
      });
      if (!(await probe.load().catch(() => undefined))) break;
      document.fonts.add(probe);
      const isTheSame = shapeOf(PROBE, face) === shapeOf(family, face);
      document.fonts.delete(probe);
      if (!isTheSame) continue;
      faces.delete(face);
      css += `@font-face{font-family:${JSON.stringify(family)};src:url(${JSON.stringify(url)});font-style:${style};font-weight:${weight};font-stretch:${stretch};unicode-range:${unicodeRange}}`;
    }
  }
  return css;
}
