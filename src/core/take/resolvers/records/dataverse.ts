import * as v from 'valibot';
import { fitting, maybe, number, text } from '../../../base/json';
import { readDigest } from '../../../http/digest';
import { citationOf } from '../../../page/citation';
import type { Repository } from './repository';

const DataFile = v.object({
  id: v.number(),
  filename: v.string(),
  filesize: number,
  md5: text,
  checksum: maybe(v.object({ type: v.string(), value: v.string() })),
  originalFileFormat: text,
  originalFileName: text,
  originalFileSize: number,
  embargo: maybe(v.object({ dateAvailable: v.string() })),
});
const Version = v.object({
  releaseTime: text,
  metadataBlocks: maybe(
    v.object({ citation: v.object({ fields: v.array(v.object({ typeName: v.string(), value: v.unknown() })) }) }),
  ),
  files: v.array(v.object({ directoryLabel: text, restricted: maybe(v.boolean()), dataFile: DataFile })),
});
const Authors = v.array(v.object({ authorName: v.object({ value: v.string() }) }));

export const dataverse: Repository = {
  name: 'Dataverse',
  apiFor({ origin, pathname, searchParams }) {
    const [id, version] = [searchParams.get('persistentId'), searchParams.get('version')];
    const wanted = version === 'DRAFT' ? ':draft' : /^[\d.]+$/.test(version ?? '') ? version : ':latest-published';
    return id && /^\/(dataset\.xhtml|citation)$/.test(pathname)
      ? `${origin}/api/datasets/:persistentId/versions/${wanted}?persistentId=${encodeURIComponent(id)}`
      : undefined;
  },
  read(json, { at }, { origin }) {
    const version = fitting(v.object({ data: Version }), json)?.data;
    const field = (name: string): unknown =>
      version?.metadataBlocks?.citation.fields.find(({ typeName }) => typeName === name)?.value;
    const authors = fitting(Authors, field('author'))?.map(({ authorName }) => authorName.value);
    return (
      version && {
        citation: citationOf(authors?.join(';'), version.releaseTime, fitting(v.string(), field('title'))),
        // A table is served converted, but its checksum is that of the upload.
        items: version.files.map(({ directoryLabel, restricted, dataFile: file }) => ({
          url: `${origin}/api/access/datafile/${file.id}${file.originalFileFormat ? '?format=original' : ''}`,
          name: [directoryLabel, file.originalFileName ?? file.filename].filter(Boolean).join('/'),
          size: file.originalFileSize ?? file.filesize,
          checksum: readDigest(file.checksum?.type ?? 'md5', file.checksum?.value ?? file.md5 ?? ''),
          isRestricted: restricted === true || Date.parse(file.embargo?.dateAvailable ?? '') > at,
        })),
      }
    );
  },
};
