import { isAccepted } from '../checks/judge-reply'
import { sampleEvent, type SampleType } from '../sample-event'
import { forward, type Target } from './forward'

export async function trigger(type: SampleType, data: object, target: Target): Promise<boolean> {
  const fields = Object.keys(sampleEvent(type).data)
  const unknown = Object.keys(data).find((field) => !fields.includes(field))
  if (unknown !== undefined) throw new Error(`${type} has no field "${unknown}". It has: ${fields.join(', ')}.`)
  return isAccepted(await forward(sampleEvent(type, data), target))
}
