import type { EventType, KnownEventData, WebhookEvent } from './events'
import { sampleEvent, type SampleType } from './sample-event'
import { signedRequest } from './signature'

export interface SignedSample<Type extends SampleType = EventType> {
  event: WebhookEvent<Type>
  headers: Record<string, string>
  body: string
}

/** A signed request with a made-up event, to post to your receiver in a test. `data` overrides the sample's fields. */
export function signSample<Type extends SampleType>(sample: {
  secret: string
  type: Type
  data?: Partial<KnownEventData[Type]>
}): SignedSample<Type> {
  const event = sampleEvent(sample.type, sample.data)
  return { event, ...signedRequest(sample.secret, event) }
}
