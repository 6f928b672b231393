import { EVENT_TYPES, type SampleType } from '../sample-event'

export function readUrl(value = ''): URL {
  const text = value.trim()
  const spelled = text.includes('://') ? text : `http://${text}`
  if (!/^https?:\/\/[^/]/i.test(spelled) || !URL.canParse(spelled)) {
    throw new Error("Give your receiver's URL, such as --forward-to http://localhost:8000/hooks/whiteboard")
  }
  return new URL(spelled)
}

export function readType(value = ''): SampleType {
  const type = EVENT_TYPES.find((known) => known === value.trim().toLowerCase())
  if (!type) throw new Error(`Give an event type: one of ${EVENT_TYPES.join(', ')}.`)
  return type
}

export function readAfter(value?: string): number | undefined {
  if (value === undefined) return undefined
  const id = /^\s*\d+\s*$/.test(value) ? Number(value) : NaN
  if (!Number.isSafeInteger(id)) throw new Error("--after must be an event's id, or 0.")
  return id
}

export function readData(value = '{}'): object {
  const mistake = `--data must be a JSON object, such as '{"minutes":90}'.`
  if (!value.trim().startsWith('{')) throw new Error(mistake)
  try {
    return JSON.parse(value)
  } catch (cause) {
    throw new Error(mistake, { cause })
  }
}
