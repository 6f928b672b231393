import { Temporal } from 'temporal-polyfill'
import { z } from 'zod'

function spellZone(name: string) {
  // Temporal also takes an offset, or a whole timestamp, for a zone.
  if (!/^[A-Za-z][\w+/-]*$/.test(name)) return null
  try {
    return Temporal.Now.zonedDateTimeISO(name).timeZoneId
  } catch {
    return null
  }
}

/** An IANA name in any letter case. It comes out in the database's own spelling, and an alias stays that alias. */
export const timeZone = z
  .string()
  .trim()
  .max(64)
  .meta({ example: 'Europe/Moscow' })
  .transform((given, context) => {
    // A space is a typed "New York", or the unescaped "+" of a query string.
    const zone = spellZone(given.replaceAll(' ', '_')) ?? spellZone(given.replace(' ', '+'))
    if (zone) return zone
    const cause = /^(utc|gmt)?\s*[+−-]?\s*\d/i.test(given) ? 'is an offset, not' : 'is not'
    const message = `"${given}" ${cause} an IANA time zone, such as Europe/Moscow or UTC`
    context.issues.push({ code: 'invalid_format', format: 'time-zone', message, input: given })
    return z.NEVER
  })
