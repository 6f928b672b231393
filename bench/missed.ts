import { addHistory } from '@/e2e/support/history'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { temporaryFolder } from '@/e2e/support/service'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { getEndpoint } from '@/lib/webhooks/endpoints/read-endpoints'
import { median, now, report, whole } from './figures'

const HISTORY = 100_000

/** What an endpoint's health costs with missed events, on the embedded database and with nothing analysed. */
export async function benchMissed() {
  const { close } = await startRuntime({ env: { DATABASE_URL: undefined, DATA_DIR: temporaryFolder() } })
  const caller = await addCaller()
  const { id } = await createEndpoint(caller, { url: 'https://127.0.0.1:1/' })

  async function timeAfterAdding(count: number, status: string) {
    for (let left = count; left > 0; left -= 10_000)
      await addHistory(caller.partnerId, id, Math.min(left, 10_000), status)
    const times = []
    for (let round = 0; round < 21; round++) {
      const start = now()
      await getEndpoint(caller.partnerId, id)
      times.push(now() - start)
    }
    return median(times)
  }

  function compare(what: string, before: number, after: number) {
    report(`${what}: ${before.toFixed(1)} ms, then ${after.toFixed(1)} ms`, 'within 1.5 times', after <= 1.5 * before)
  }

  const few = await timeAfterAdding(627, 'undelivered')
  compare(`627 missed, then ${whole(HISTORY)} delivered too`, few, await timeAfterAdding(HISTORY, 'delivered'))
  const many = await timeAfterAdding(10_000, 'undelivered')
  compare(`10,000 missed, then ${whole(HISTORY)} more`, many, await timeAfterAdding(HISTORY, 'undelivered'))
  await close()
}
