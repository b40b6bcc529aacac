const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

const PICTURES = 'jpg jpeg png gif webp avif heic jxl bmp tif tiff jp2 ico psd dng cr2 nef';
/** With those of drawings, and those that say nothing of a format. */
const PICTURE = words(`${PICTURES} svg eps bin dat img`);

/** Endings of formats that are never plain text. */
const BINARY = words(`
  ${PICTURES}
  pdf epub mobi azw3 djvu xps doc docx odt xls xlsx xlsm ods ppt pptx odp pages numbers cbz cbr
  mp3 m4a m4b aac flac wav ogg oga opus aiff wma mid mp4 m4v mov mkv webm avi wmv mpg mpeg ogv flv 3gp
  zip gz tgz bz2 xz zst lz4 7z rar tar iso img dmg pkg deb rpm apk exe msi jar whl appimage wacz torrent
  parquet feather h5 hdf hdf5 nc npy npz fits sav dta rds sqlite gpkg shp kmz bam cram dcm nii
  onnx safetensors gguf pt ckpt ttf otf woff woff2 glb blend
`);

/** Endings of data and documents that may be text. Source code is left out: `/wiki/Node.js` is a page. */
const TEXT = words(`
  txt csv tsv json jsonl ndjson geojson xml kml gpx svg rtf tex bib ris ps eps srt vtt ics ipynb
  fasta fastq vcf pdb cif warc stl obj bin dat mat
`);

/** Endings that name the program which served a file, not the file. */
const SCRIPT = words('php php3 php5 asp aspx ashx axd jsp cfm cgi do action');

/** Splits off the ending with its dot, keeping `.tar.gz` whole. The number in `2301.00001v2` is no ending. */
export function splitEnding(name: string): [stem: string, ending: string] {
  const ending =
    /(?<=.)(\.(tar|warc|csv|tsv|jsonl?)(?=\.(gz|bz2|xz|zst)$))?\.([a-z][a-z\d]{0,11}|\d[a-z][a-z\d]?|00\d)$/i;
  const at = name.search(ending);
  return at < 0 ? [name, ''] : [name.slice(0, at), name.slice(at)];
}

/** The last ending, in lower case and without its dot. */
export function extensionOf(name: string): string {
  return splitEnding(name)[1].split('.').at(-1)?.toLowerCase() ?? '';
}

/** What kind of file a name promises, if any. */
export function promiseOf(name: string): 'binary' | 'text' | undefined {
  const extension = extensionOf(name);
  if (BINARY.has(extension)) return 'binary';
  return TEXT.has(extension) ? 'text' : undefined;
}

export const namesAPicture = (name: string): boolean => PICTURE.has(extensionOf(name));
export const namesAScript = (name: string): boolean => SCRIPT.has(extensionOf(name));
export const namesAPage = (name: string): boolean => /\.(html?|xhtml)$/i.test(name);
export const namesAFile = (name: string): boolean => promiseOf(name) !== undefined || /\.(html?|md|log)$/i.test(name);

/** The pictures that hosts send in each other's place, by their types. */
export const WEB_PICTURES: Record<string, string | undefined> = {
  'image/jpeg': 'jpg',
  'image/png': 'png',
  'image/gif': 'gif',
  'image/webp': 'webp',
  'image/avif': 'avif',
};
