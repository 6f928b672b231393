import { run } from './run.js'

export function runTests() {
  run(['node_modules/tsx/dist/cli.mjs', 'e2e/support/check-programs.ts'])
  run(['node_modules/vitest/vitest.mjs', 'run'])
  run(['node_modules/@playwright/test/cli.js', 'test'])
}
