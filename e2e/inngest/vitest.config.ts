import { join } from 'node:path'
import { defineConfig } from 'vitest/config'

const root = join(import.meta.dirname, '../..')

export default defineConfig({
  root,
  resolve: { alias: { '@': root } },
  test: {
    include: ['e2e/inngest/*.scenario.ts'],
    fileParallelism: false,
    reporters: 'verbose',
    testTimeout: 240_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 150_000, interval: 100 } },
  },
})
