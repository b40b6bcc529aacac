import { ListBuilder } from '../../core/lists/list';
import { choices } from '../../core/settings/settings';
import { readBackup, writeBackup, type Backup } from '../../core/source/backup';
import { packList } from '../../protocol';
import { t } from '../../words/catalog';
import type { Logic } from '../assemble';
import { chunksOf } from '../store/chunks';
import { SettingsEditor } from './settings';

async function watchedSources({ batches, sources: all }: Logic): Promise<Backup['sources']> {
  const sources = [];
  for (const { batch, period } of all.watched) {
    const options = batches.summaryOf(batch)?.record.options;
    const links = [];
    for await (const chunk of chunksOf(await batches.sourceOf(batch))) links.push(...chunk.links);
    if (options && period) sources.push({ period, options, links });
  }
  return sources;
}

export async function exportBackup(logic: Logic): Promise<string> {
  return writeBackup({ settings: choices(logic.engine.queue.settings), sources: await watchedSources(logic) });
}

/** Adds the file's rules and sources to those that there are, and answers with how many sources were new. Those start at once. */
export async function importBackup(logic: Logic, text: string): Promise<number> {
  const { sources, engine, store } = logic;
  const backup = readBackup(text);
  if (!backup) throw new Error(t('notABackup'));
  const rules = new Map(
    [...engine.queue.settings.rules, ...(backup.settings.rules ?? [])].map((rule) => [rule.pattern, rule]),
  );
  await new SettingsEditor(engine, store).apply({ ...backup.settings, rules: [...rules.values()] });

  const keyOf = ({ options, links }: Backup['sources'][number]): string =>
    [options.folder, ...links.map(({ url, listed = url }) => listed)].join(' ');
  const known = new Set((await watchedSources(logic)).map(keyOf));
  const fresh = backup.sources.filter((source) => !known.has(keyOf(source)));
  for (const { period, options, links } of fresh) {
    const list = new ListBuilder(!options.keepPages);
    for (const link of links) list.add(0, link.url, link);
    const { chunks, index } = list.finish();
    await sources.watch(await sources.start(packList(chunks, index), options), period);
  }
  return fresh.length;
}
