/** Endpoints that time out or are paced have a lane of their own, so that they cannot hold every worker. */
export type Lane = 'prompt' | 'slow'

/** Inngest stores and logs this, so it holds nothing of a partner's. */
export interface Wake {
  endpointId: string
  lane: Lane
  /** The endpoint's count of steps when the wake was made. */
  steps: number
}

export const wakeEventName = (lane: Lane) => `whiteboard/${lane}-endpoint.woken`

export const wakeEvent = (wake: Wake) => ({ name: wakeEventName(wake.lane), data: wake })

/** Wakes no endpoint. That Inngest gives it a step shows that it is at work again. */
export const PROBE: Wake = { endpointId: '', lane: 'prompt', steps: 0 }
