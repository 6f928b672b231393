import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { InngestTestEngine } from '@inngest/test'
import type { InngestFunction } from 'inngest'
import ms, { type StringValue } from 'ms'
import { vi } from 'vitest'
import { createInngestEngine } from '@/inngest/create-inngest-engine'
import { createReconciler } from '@/inngest/create-reconciler'
import { createWaker } from '@/inngest/create-waker'
import { wakeEvent, type Wake } from '@/inngest/wake-event'
import { parseSettings } from '@/lib/system/settings'
import { completeSettings } from '@/lib/system/complete-settings'
import { PLATFORM_KEY, SECRET_KEY } from './service'

export interface WakeEvent {
  name: string
  data: Wake
}

interface Options {
  /** Stands in for `step.sleep`. By default it really waits. */
  wait?(ms: number): Promise<unknown>
}

/**
 * The Inngest engine, with its functions run by Inngest's own test engine. That knows nothing of sending or
 * sleeping, so those are filled in here. Only `npm run test:inngest` shows the server's own part.
 */
export function inngestOnTestEngine({ wait }: Options = {}) {
  // fetch refuses port 1 outright, so nothing can leave this process.
  const env = { INNGEST_DEV: 'http://127.0.0.1:1', PLATFORM_API_KEY: PLATFORM_KEY, SECRET_KEY }
  const engine = createInngestEngine(completeSettings(parseSettings(env)))
  const stopping = new AbortController()
  const unfinished = new Set<Promise<unknown>>()
  const pause = wait ?? ((time: number) => sleep(time, undefined, { signal: stopping.signal }))

  function execute(fn: InngestFunction.Any, event: WakeEvent) {
    // The test engine replays the function from its start after every step, under a new id each time.
    const runId = randomUUID()
    const done = new Set<string>()
    const once =
      <Argument>(act: (argument: Argument) => Promise<unknown>) =>
      async (id: string, argument: Argument) => {
        if (!done.has(id) && done.add(id)) await act(argument)
      }
    const tools = {
      sleep: once((time: StringValue) => pause(ms(time))),
      sendEvent: once((sent: WakeEvent) => engine.client.send(sent)),
    }
    const run = new InngestTestEngine({
      function: fn,
      events: [event],
      transformCtx: (ctx) => ({ ...ctx, runId, step: { ...ctx.step, ...(tools as object) } }),
    }).execute()
    unfinished.add(run)
    return run.finally(() => unfinished.delete(run))
  }

  const functions = engine.client.funcs as InngestFunction.Any[]
  const runFor = (event: WakeEvent) =>
    execute(
      functions.find((fn) => fn.opts.triggers.some((trigger) => trigger.event === event.name))!,
      event,
    )
  const reconciler = createReconciler(
    async () => {},
    createWaker((wakes) => engine.client.send(wakes.map(wakeEvent))),
  )

  const send = vi.spyOn(engine.client, 'send').mockImplementation(async (events) => {
    if (!stopping.signal.aborted) for (const event of [events].flat()) void runFor(event as WakeEvent)
    return { ids: [] }
  })

  return {
    ...engine,
    send,
    runFor,
    /** One round of the reconciler, which runs here only when a test asks. */
    reconcile: () => reconciler.run(stopping.signal),
    start: async () => {},
    async stop() {
      stopping.abort()
      await engine.stop()
      await Promise.all(unfinished)
    },
  }
}
