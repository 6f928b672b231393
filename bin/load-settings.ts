import dotenv from 'dotenv'
import { parseSettings } from '@/lib/system/settings'

/** The environment, and for whatever it leaves unset, the .env file in the working folder. */
export function loadSettings() {
  dotenv.config({ quiet: true })
  return parseSettings(process.env)
}
