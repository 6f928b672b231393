import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ImportAnswer } from '@/lib/contract/import'
import { keyFiles } from '@/lib/system/complete-settings'
import { localUrl, type GivenSettings } from '@/lib/system/settings'
import { StartupError } from '@/lib/system/startup-error'
import { createCaller } from '@/sdk/node/src/api/create-caller'
import type { Send } from './run-pass'

function findPlatformKey({ platformApiKey, dataDir }: GivenSettings) {
  if (platformApiKey) return platformApiKey
  const file = join(dataDir, keyFiles.platformApiKey)
  if (existsSync(file)) return readFileSync(file, 'utf8').trim()
  throw new StartupError(`DATA_DIR ${dataDir} holds no platform key. Set PLATFORM_API_KEY.`)
}

export function connectToService(settings: GivenSettings, url = localUrl(settings.host, settings.port)): Send {
  if (!/^https?:\/\/[^@]+$/i.test(url)) throw new StartupError('--url must be such as https://webhooks.example.com.')
  const call = createCaller(url, findPlatformKey(settings))
  return (body) =>
    call<ImportAnswer>('POST', '/platform/import', { body }).catch((error: Error) => {
      const cause = (error.cause as { code?: string } | undefined)?.code
      const advice = cause ? `${cause}. Start the service, or give its address with --url.` : error.message
      const sofar = body.dry_run ? 'Nothing was imported.' : 'Run the command again: it goes on where it stopped.'
      throw new StartupError(`The call to ${url} failed: ${advice} ${sofar}`)
    })
}
