import { findProgram, type ProgramName } from '../set-up/needed-programs'
import { sayMissing } from '../set-up/skipped-tests'

/**
 * The program's file. If it is missing, Vitest skips the test that asked, or all tests under the hook that did; in CI
 * they fail. A Playwright file says it with `needs` from ./browser.
 */
export function needs(name: ProgramName) {
  const file = findProgram(name)
  if (!file) throw new Error(sayMissing(name))
  return file
}
