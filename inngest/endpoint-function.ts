import type { Inngest } from 'inngest'
import type { Stepper } from './create-stepper'
import { keepFaultHere } from './keep-fault-here'
import { noteStep } from './silence'
import { wakeEvent, wakeEventName, type Lane, type Wake } from './wake-event'

/** Inngest allows 1,000 steps, and sends every earlier result along with each. */
export const ROUNDS_PER_RUN = 20

/**
 * One run looks after one endpoint: it works it, sleeps until it is next due, and so on.
 * The prompt lane has no concurrency key, because one run that meets its limit makes Inngest put the whole function
 * aside for up to 5 s. Our own table keeps an endpoint to one step at a time.
 */
export function endpointFunction(client: Inngest, stepper: Stepper, lane: Lane, concurrency?: number) {
  const work = (wake: Wake, runId: string) => keepFaultHere(noteStep().then(() => stepper.step(wake, runId)))
  return client.createFunction(
    {
      id: `work-${lane}-endpoint`,
      triggers: { event: wakeEventName(lane) },
      concurrency,
    },
    async ({ event, step, runId }) => {
      for (let round = 1; ; round++) {
        const next = await step.run(`work-${round}`, () => work(event.data as Wake, runId))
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
