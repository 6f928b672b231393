import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { keyFiles } from '@/lib/system/complete-settings'
import { localUrl, type GivenSettings } from '@/lib/system/settings'
import { StartupError } from '@/lib/system/startup-error'
import { createPlatformClient, WhiteboardApiError, type ImportRequest } from '@/sdk/node/src'
import type { Send } from './run-pass'

function findPlatformKey({ platformApiKey, dataDir }: GivenSettings) {
  if (platformApiKey) return platformApiKey
  const file = join(dataDir, keyFiles.platformApiKey)
  if (existsSync(file)) return readFileSync(file, 'utf8').trim()
  throw new StartupError(`DATA_DIR ${dataDir} holds no platform key. Set PLATFORM_API_KEY.`)
}

export function connectToService(settings: GivenSettings, url = localUrl(settings.host, settings.port)): Send {
  if (!/^https?:\/\/[^@]+$/i.test(url)) throw new StartupError('--url must be such as https://webhooks.example.com.')
  const { partners } = createPlatformClient({ baseUrl: url, apiKey: findPlatformKey(settings) })
  return (body) =>
    // The rows are as the file gave them: the service judges each.
    partners.import(body as ImportRequest).catch((error: NodeJS.ErrnoException) => {
      const cause = !(error instanceof WhiteboardApiError) && error.code
      const advice = cause ? `${cause}. Start the service, or give its address with --url.` : error.message
      const sofar = body.dry_run ? 'Nothing was imported.' : 'Run the command again: it goes on where it stopped.'
      throw new StartupError(`The call to ${url} failed: ${advice} ${sofar}`)
    })
}
