import { existsSync } from 'node:fs'
import { join } from 'node:path'
import ms from 'ms'
import { createOperatorLink } from '@/lib/people/accounts/operator-link'
import { completeSettings, keyFiles } from '@/lib/system/complete-settings'
import type { GivenSettings } from '@/lib/system/settings'
import { StartupError } from '@/lib/system/startup-error'

export function resetOperator(given: GivenSettings) {
  // A key generated here would sign a link that the service refuses.
  if (!given.secretKey && !existsSync(join(given.dataDir, keyFiles.secretKey))) {
    throw new StartupError(`DATA_DIR ${given.dataDir} holds no secret key. Run this with the service's own settings.`)
  }
  console.log("Set the operator's password at this link, which works once, for an hour:")
  console.log(`  ${createOperatorLink(completeSettings(given), ms('1h'))}`)
}
