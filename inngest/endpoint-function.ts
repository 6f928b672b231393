import type { Inngest } from 'inngest'
import type { Stepper } from './create-stepper'
import { keepFaultHere } from './keep-fault-here'
import { wakeEvent, wakeEventName, type Lane, type Wake } from './wake-event'

/** Inngest allows 1,000 steps, and sends every earlier result along with each. */
export const ROUNDS_PER_RUN = 20
/** Half of the 100 workers that an Inngest server has by default. */
const SLOW_WORKERS = 50

/**
 * One run looks after one endpoint: it works it, sleeps until it is next due, and so on.
 * The prompt lane has no concurrency key, because one run that meets its limit makes Inngest put the whole function
 * aside for up to 5 s. Our own table keeps an endpoint to one step at a time.
 */
export function endpointFunction(client: Inngest, stepper: Stepper, lane: Lane) {
  return client.createFunction(
    {
      id: `work-${lane}-endpoint`,
      triggers: { event: wakeEventName(lane) },
      ...(lane === 'slow' && { concurrency: SLOW_WORKERS }),
    },
    async ({ event, step, runId }) => {
      for (let round = 1; ; round++) {
        const next = await step.run(`work-${round}`, () => keepFaultHere(stepper.step(event.data as Wake, runId)))
        if (!next) return
        if (next.wake.lane !== lane || round === ROUNDS_PER_RUN) {
          await step.sendEvent('hand-over', wakeEvent(next.wake))
          return
        }
        if (next.waitSeconds > 0) await step.sleep(`wait-${round}`, `${next.waitSeconds}s`)
      }
    },
  )
}
