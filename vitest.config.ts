import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{app,bin,e2e,inngest,lib,sdk}/**/*.test.ts'],
    // A zone far from UTC shows any place where SQL and JavaScript disagree about time.
    env: { TZ: 'Asia/Yekaterinburg' },
    globalSetup: 'e2e/support/global-setup.ts',
    runner: 'e2e/set-up/vitest-runner.ts',
    // More than a small machine has cores, since the long files spend much of their time waiting for a disk or a lease.
    maxWorkers: 4,
    testTimeout: 90_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 50 } },
  },
})
