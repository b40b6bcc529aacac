import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/browser',
  fullyParallel: true,
  // Most of a test's time goes on waiting for a gap or an alarm.
  workers: 3,
  timeout: 150_000,
  expect: { timeout: Number(process.env.PATIENCE_MS ?? 30_000) },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
