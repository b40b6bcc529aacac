import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { crx, type ManifestV3Export } from '@crxjs/vite-plugin';
import { build, defineConfig, type Plugin, type Rolldown, type UserConfig } from 'vite';
import { manifestFor } from './src/platform/manifest.ts';

/**
 * Builds an import of `…?iife` as a script of its own, and gives its path. crxjs does that in development, but its
 * builds warn, and would let every site load the script and so see that Mosey is installed.
 */
const injectedScripts: Plugin = {
  name: 'injected-scripts',
  apply: 'build',
  enforce: 'pre',
  async resolveId(id, importer) {
    const entry = id.endsWith('?iife') && (await this.resolve(id.replace('?iife', ''), importer));
    return entry ? { id: `\0injected:${entry.id}`, meta: { entry: entry.id } } : undefined;
  },
  async load(id) {
    const entry = this.getModuleInfo(id)?.meta.entry as string | undefined;
    if (!entry) return undefined;
    const lib = { entry, formats: ['iife' as const], name: 'moseyScript' };
    const { mode } = this.environment.config;
    const built = await build({
      mode,
      configFile: false,
      logLevel: 'warn',
      publicDir: false,
      build: { lib, write: false },
    });
    const [{ output }] = built as [Rolldown.RolldownOutput];
    const fileName = `injected/${parse(entry).name}.js`;
    this.emitFile({ type: 'asset', fileName, source: output[0].code });
    return `export default ${JSON.stringify(fileName)};`;
  },
};

/** The bibliography parser brings HTTP clients along. Mosey gives it text alone, and ships without them. */
const withoutHttpClients = (): Plugin => ({
  name: 'without-http-clients',
  enforce: 'pre',
  resolveId: (id) => (/^(node|sync)-fetch$/.test(id) ? '\0no-client' : undefined),
  load: (id) => (id === '\0no-client' ? 'export default {}; export const Headers = {};' : undefined),
});

/** Stands for all that goes into the extension, wherever the checkout lies. */
function buildId(): string {
  const files = readdirSync('src', { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = [
    ...files.map(({ parentPath, name }) => join(parentPath, name)).sort(),
    'package.json',
    'manifest.json',
  ];
  return paths
    .reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256'))
    .digest('hex')
    .slice(0, 16);
}

/** Written beside the extension, which it loads. */
const COMMAND: UserConfig = {
  publicDir: false,
  plugins: [withoutHttpClients()],
  ssr: { noExternal: true, external: ['playwright-core'] },
  build: {
    ssr: 'cli/main.ts',
    emptyOutDir: false,
    rolldownOptions: { output: { entryFileNames: 'mosey.js', codeSplitting: false, banner: '#!/usr/bin/env node' } },
  },
};

export default defineConfig(({ command, mode }) => {
  if (mode === 'command') return COMMAND;
  const browser = mode === 'firefox' ? 'firefox' : 'chrome';
  return {
    plugins: [
      injectedScripts,
      crx({ browser, manifest: manifestFor(browser) as ManifestV3Export }),
      withoutHttpClients(),
    ],
    define: { BUILD_ID: JSON.stringify(buildId()) },
    build: {
      outDir: command === 'serve' ? 'dist/dev' : `dist/${browser}`,
      modulePreload: false,
      // An extension loads from the disk.
      chunkSizeWarningLimit: 1000,
      rolldownOptions: {
        // crxjs does not find these pages by itself.
        input: [
          browser === 'firefox' ? 'src/ui/panel/index.html' : 'src/platform/offscreen.html',
          'src/ui/welcome/index.html',
          'src/ui/library/index.html',
        ],
        // Hashes would depend on where the checkout lies, and the packages must be reproducible.
        output: { entryFileNames: 'assets/[name].js', chunkFileNames: 'assets/[name].js' },
      },
    },
    worker: { format: 'es', plugins: () => [withoutHttpClients()] },
    optimizeDeps: { exclude: ['@sqlite.org/sqlite-wasm'] },
    server: { cors: { origin: [/^chrome-extension:\/\//] } },
  };
});
