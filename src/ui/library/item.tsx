import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Hit, Shelved } from '../../core/library/query';
import { nameOfPath } from '../../core/names/paths';
import { decodeName } from '../../core/names/stated';
import { ask } from '../../platform/messages/ask';
import { t, type Key } from '../../words/catalog';
import { citationFor, titleOf } from '../../words/library';
import { formatTime } from '../../words/units';
import { Action } from '../shared/action';
import { Facts } from '../shared/facts';
import { OpenFile } from '../shared/open-file';
import { showInFolder } from '../shared/show-in-folder';
import { useAnswer } from '../shared/use-answer';
import { Forget } from './forget';
import { Reading } from './reading';

interface Props {
  hit: Hit;
  startsWithChanges: boolean;
  onForgotten: () => void;
}

/** One item: its proof, its versions and its text. */
export function ItemView({ hit, startsWithChanges, onForgotten }: Props): JSX.Element {
  const versions = useAnswer(() => ask('versions', { item: hit.item }), [hit.item]) ?? [hit];
  const [id, setId] = useState(hit.id);
  const [otherId, setOtherId] = useState<number | 'none'>();
  const [isCopied, setCopied] = useState(false);
  const [unlisted, setUnlisted] = useState('');
  const show = async (file: string): Promise<void> => setUnlisted((await showInFolder(file)) === 'shown' ? '' : file);
  const entry = versions.find((one) => one.id === id) ?? hit;
  const others = versions.filter((one) => one.id !== id && one.hasText && entry.hasText);
  const usual = startsWithChanges ? others.find((one) => one.id < id) : undefined;
  const other = otherId === undefined ? usual : others.find((one) => one.id === otherId);
  const { authors, url, link, path, archive, sha256, fetchedAt, destination } = entry;
  const facts: [Key, JSX.Element | string | false][] = [
    [
      'fetchedFrom',
      <a key="url" href={url} target="_blank" rel="noreferrer">
        {decodeName(url)}
      </a>,
    ],
    ['address', link !== url && decodeName(link)],
    ['fetchedAt', formatTime(fetchedAt)],
    ['authors', authors],
    ['savedAs', archive ? `${archive} › ${path}` : path],
    ['sha256', sha256],
  ];
  const optionsFor = (some: Shelved[]): JSX.Element[] =>
    some.map((one) => (
      <option key={one.id} value={one.id}>
        {new Date(one.fetchedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })}
      </option>
    ));

  return (
    <section class="card stack item" aria-label={t('details')}>
      <h2>{titleOf(entry)}</h2>
      <div class="row wrap">
        {destination !== 'chosen' && <OpenFile path={archive || path} target={nameOfPath(archive || path)} />}
        {destination !== 'chosen' && <Action verb="showInFolder" onClick={() => void show(archive || path)} />}
        <Action
          verb={isCopied ? 'citationCopied' : 'copyCitation'}
          onClick={() => void navigator.clipboard.writeText(citationFor(entry)).then(() => setCopied(true))}
        />
        <Forget
          choices={[
            ['forgetItem', { item: entry.item }],
            ['forgetSite', { site: entry.site }, entry.site],
          ]}
          question="forgetQuestion"
          onForgotten={onForgotten}
        />
      </div>
      {destination === 'chosen' && <p class="note">{t('fileElsewhere')}</p>}
      {unlisted === (archive || path) && (
        <p class="note" role="status">
          {t('fileUnlisted', unlisted)}
        </p>
      )}
      <Facts facts={facts} />
      {versions.length > 1 && (
        <div class="row wrap">
          <label class="row">
            {t('version')}
            <select value={id} onChange={({ currentTarget }) => (setId(Number(currentTarget.value)), setCopied(false))}>
              {optionsFor(versions)}
            </select>
          </label>
          {others.length > 0 && (
            <label class="row">
              {t('compareWith')}
              <select
                value={other?.id ?? ''}
                onChange={({ currentTarget }) => setOtherId(Number(currentTarget.value) || 'none')}
              >
                <option value="">–</option>
                {optionsFor(others)}
              </select>
            </label>
          )}
        </div>
      )}
      {entry.hasText ? (
        <Reading id={id} otherId={other?.id} />
      ) : (
        entry.kind === 'page' && <p class="note">{t('noText')}</p>
      )}
    </section>
  );
}
