import { parseArgs } from 'node:util'
import { createService } from '@/lib/service/create-service'
import { completeSettings } from '@/lib/system/complete-settings'
import { keepDevLocal } from '@/lib/system/inngest-settings'
import { StartupError } from '@/lib/system/startup-error'
import { loadSettings } from '../load-settings'
import { endOnUncaught } from './end-on-uncaught'
import { greet } from './greet'

/** Next listens where its own flag says, whatever HOST is. */
function nextHostname() {
  const { values } = parseArgs({ strict: false, options: { hostname: { type: 'string', short: 'H' } } })
  return String(values.hostname ?? '0.0.0.0')
}

/** Starts the service under a plain `next start`. */
export async function serveInNext() {
  try {
    const given = loadSettings()
    if (given.inngest?.dev) keepDevLocal("Next's --hostname", nextHostname())
    const service = await createService(process.cwd(), completeSettings(given))
    if (process.env.NODE_ENV === 'production') endOnUncaught()
    await service.start()
    await greet(given)
  } catch (error) {
    // Next would stay up, and answer 500 to everything.
    console.error(error instanceof StartupError ? error.message : error)
    process.exit(1)
  }
}
