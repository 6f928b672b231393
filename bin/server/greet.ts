import { join } from 'node:path'
import ms from 'ms'
import { findOperator } from '@/lib/people/accounts/find-link'
import { createOperatorLink } from '@/lib/people/accounts/operator-link'
import { keyFiles } from '@/lib/system/complete-settings'
import { runtime } from '@/lib/system/runtime'
import type { GivenSettings } from '@/lib/system/settings'

/** Tells the operator where everything is. It names where the platform key lies, and never the key. */
export async function greet(given: GivenSettings) {
  const { settings, engine, db } = runtime()
  const keyPlace = given.platformApiKey ? 'in PLATFORM_API_KEY' : join(settings.dataDir, keyFiles.platformApiKey)
  const lines = [
    `Whiteboard Studio Webhooks is ready at ${settings.publicUrl}`,
    `  Database:      ${settings.databaseUrl ? 'PostgreSQL server' : `embedded, in ${settings.dataDir}`}`,
    `  Engine:        ${engine.name}`,
    `  Platform key:  ${keyPlace}`,
  ]
  if (!(await findOperator(db))) {
    lines.push("Set the operator's password at this link, which works once, for a day:")
    lines.push(`  ${createOperatorLink(settings, ms('1d'), 'set-up')}`)
  }
  console.log(lines.join('\n'))
}
