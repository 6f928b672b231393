import type { Logger } from 'pino'
import type { Offer } from '@/lib/webhooks/deliveries/lease-new-deliveries'
import type { Egress } from '@/lib/webhooks/egress/create-egress'
import type { Cipher } from './cipher'
import type { ConnectionQueue } from './connection-queue'
import type { Connector } from './create-connector'
import type { PrismaClient } from './generated/client'
import type { Metrics } from './metrics'
import type { Settings } from './settings'

/** Inngest gives no answer, refuses our calls, or takes wakes and runs no step. */
export type FallbackCause = 'unreachable' | 'refused' | 'silent'

/** Decides when endpoints are worked. The database alone says what is owed. */
export interface Engine {
  name: 'embedded' | 'inngest'
  start(): Promise<void>
  /** Says that these endpoints may have work now. Call it after the commit. It never waits or throws. */
  wake(endpointIds: readonly string[]): void
  /** Asked as events are accepted. Null if all of their deliveries must wait for a wake. */
  offer(): Offer | null
  isAlive(): boolean
  /** Why the service does Inngest's work by itself, while it does. */
  fallback?(): FallbackCause | null
  /** Serves /api/inngest. */
  handle?(request: Request): Promise<Response>
  /** Finishes and records what is in flight. */
  stop(): Promise<void>
}

export interface Runtime {
  /** The package's own folder. */
  root: string
  settings: Settings
  db: PrismaClient
  queue: ConnectionQueue
  takeConnection: Connector
  cipher: Cipher
  log: Logger
  metrics: Metrics
  egress: Egress
  engine: Engine
  /** Aborted when the service begins to drain. */
  stopping: AbortSignal
  shared: Map<string, unknown>
}

// The server and Next each load their own copy of `lib`, so all state lives in this one slot.
const slot = globalThis as { whiteboardRuntime?: Runtime }

export const hasRuntime = () => Boolean(slot.whiteboardRuntime)

export function runtime(): Runtime {
  if (!slot.whiteboardRuntime) throw new Error('The service is not running. Start it with `npm start`.')
  return slot.whiteboardRuntime
}

export function setRuntime(value: Runtime | undefined) {
  slot.whiteboardRuntime = value
}

/** Returns a getter of the process's one value of this name, which is made on first use. */
export function perProcess<Value>(name: string, create: () => Value) {
  return () => {
    const { shared } = runtime()
    if (!shared.has(name)) shared.set(name, create())
    return shared.get(name) as Value
  }
}
