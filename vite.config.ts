import { crx, type CrxPlugin, type ManifestV3Export } from '@crxjs/vite-plugin';
import { defineConfig } from 'vite';
import manifest from './manifest.json' with { type: 'json' };
import project from './package.json' with { type: 'json' };

/** crxjs would let every site load the injected scripts, and so see that Mosey is installed. */
const hideFromPages: CrxPlugin = {
  name: 'hide-from-pages',
  apply: 'build',
  enforce: 'post',
  renderCrxManifest: (built) => ({ ...built, web_accessible_resources: undefined }),
};

export default defineConfig(({ command }) => ({
  plugins: [crx({ manifest: { ...manifest, version: project.version } as ManifestV3Export }), hideFromPages],
  build: {
    outDir: command === 'serve' ? 'dist/dev' : 'dist/chrome',
    modulePreload: false,
    rolldownOptions: { input: ['src/platform/offscreen.html'] },
  },
  worker: { format: 'es' },
  server: { cors: { origin: [/^chrome-extension:\/\//] } },
}));
