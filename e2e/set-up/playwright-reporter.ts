import type { FullConfig, Reporter, Suite } from '@playwright/test/reporter'
import { findProgram } from './needed-programs'
import { missingIn, noteSkipped } from './skipped-tests'

/** Notes the browser tests that were left out for want of a program. With no browser they are only listed. */
export default class SkippedTestsReporter implements Reporter {
  private suite?: Suite

  printsToStdio = () => false

  onBegin(_config: FullConfig, suite: Suite) {
    this.suite = suite
  }

  onEnd() {
    for (const { annotations } of this.suite?.allTests() ?? []) {
      const asked = annotations.map(({ description }) => missingIn(description)).find(Boolean)
      const program = findProgram('chromium') ? asked : 'chromium'
      if (program) noteSkipped(program)
    }
  }
}
