import dotenv from 'dotenv'
import { parseSettings } from '@/lib/system/settings'
import { StartupError } from '@/lib/system/startup-error'

/** The environment, and for whatever it leaves unset, the .env file in the working folder. */
export function loadSettings() {
  const authorities = process.env.NODE_EXTRA_CA_CERTS
  const { parsed = {} } = dotenv.config({ quiet: true })
  // An empty DATABASE_URL must not hide the one in the file, and start the service on a new database.
  for (const [name, value] of Object.entries(parsed)) if (!process.env[name]?.trim()) process.env[name] = value
  if (!authorities && process.env.NODE_EXTRA_CA_CERTS) {
    throw new StartupError('NODE_EXTRA_CA_CERTS has no effect in .env: Node reads it first. Set it in the environment.')
  }
  return parseSettings(process.env)
}
