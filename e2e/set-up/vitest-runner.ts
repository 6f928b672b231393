import { TestRunner, type RunnerTask, type RunnerTestSuite } from 'vitest'
import { maySkip, missingIn, noteSkipped } from './skipped-tests'

const testsOf = (task: RunnerTask): RunnerTask[] => (task.type === 'suite' ? task.tasks.flatMap(testsOf) : [task])

/** Only the first error counts: the rest come from cleaning up after what never started. */
function skipIfProgramIsMissing(task: RunnerTask) {
  const [error] = task.result?.errors ?? []
  const program = maySkip && missingIn(error?.message)
  if (!program) return
  task.mode = 'skip'
  task.result = { state: 'skip', note: `needs ${program}` }
  for (let left = testsOf(task).length || 1; left > 0; left--) noteSkipped(program)
}

/** Skips what failed for want of a program, so that a test need not repeat what its helpers know. */
export default class SkippingRunner extends TestRunner {
  override async onBeforeRunSuite(suite: RunnerTestSuite) {
    // A file may have asked while it was loaded.
    skipIfProgramIsMissing(suite)
    await super.onBeforeRunSuite(suite)
  }

  override async onAfterRunSuite(suite: RunnerTestSuite) {
    skipIfProgramIsMissing(suite)
    await super.onAfterRunSuite(suite)
  }

  override onAfterRunTask(test: RunnerTask) {
    skipIfProgramIsMissing(test)
    super.onAfterRunTask(test)
  }
}
