import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/{unit,sim}/**/*.test.ts'], testTimeout: 60_000, reporters: 'dot' },
});
