import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import browser, { type Downloads } from 'webextension-polyfill';
import type { ListSummary } from '../../../core/lists/list';
import { withSlashes } from '../../../core/names/paths';
import { archiveName, FORMATS } from '../../../core/output/formats';
import { firstPath, folderOnDisk } from '../../../core/output/preview';
import { dayOf } from '../../../core/output/template';
import { takeOf, type TakeName } from '../../../core/take/takes';
import { counted, line, t } from '../../../words/catalog';
import { chosen } from '../draft';

interface Props {
  naming: { folder: string; template: string; destination?: string };
  take: TakeName;
  summary: ListSummary | undefined;
  isPage: boolean;
}

/** Whether the browser knows of a download at this path. */
function useIsTaken(path: string | undefined): boolean {
  const [taken, setTaken] = useState<string>();
  useEffect(() => {
    const isThere = ({ filename }: Downloads.DownloadItem): boolean => withSlashes(filename).endsWith(`/${path}`);
    if (path)
      void browser.downloads
        .search({ query: path.split('/').slice(-1), exists: true })
        .then((found) => found.some(isThere) && setTaken(path));
  }, [path]);
  return path !== undefined && taken === path;
}

/** What will be on disk, as far as that is known. */
export function Preview({ naming, take, summary, isPage }: Props): JSX.Element {
  const folder = folderOnDisk(naming.folder);
  const { first, links = 0, repeats = 0 } = summary ?? {};
  const format = FORMATS[chosen('saveAs')];
  const file =
    first && !takeOf({ take }).findsBy && !format
      ? firstPath(naming.template, first, links + repeats, dayOf(Date.now()))
      : undefined;
  const name = format ? archiveName(folder, format) : (file?.path ?? (first && '…'));
  const path = [naming.destination ? '' : t('downloadsFolder'), folder, name].filter(Boolean).join('/');
  const namedBy = file?.namedBy && (isPage ? 'title' : file.namedBy);
  const isTaken = useIsTaken(format && !naming.destination ? `${folder}/${name}` : undefined);
  return (
    <div class="grow preview" role="group" aria-label={t('preview')}>
      <p class="clip" title={path}>
        {first && path}
      </p>
      <p class="note clip">
        {line(
          file && links > 1 && counted('andMore', links - 1),
          namedBy && t(`namedBy_${namedBy}`),
          first && isTaken && t('nameTaken'),
        )}
      </p>
    </div>
  );
}
