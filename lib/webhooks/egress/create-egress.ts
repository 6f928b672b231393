import type { HostVerdict } from './check-host'
import { createBackpressure, type Backpressure } from './create-backpressure'
import { createSender, type Sender, type SenderOptions } from './create-sender'
import type { CertificateReport } from './inspect-certificate'
import type { Post } from './post-once'
import type { Resolver } from './resolve-name'
import { startSenderThread } from './sender-thread'

export type { CertificateReport, HostVerdict, Post, Resolver }

/** The only way out to a partner. */
export type Egress = Sender & Backpressure

export interface EgressOptions extends SenderOptions {
  /** A script that calls `serveSender`. Requests then go from a thread of their own, which takes no `resolve`. */
  senderScript?: string
}

export function createEgress({ senderScript, ...options }: EgressOptions): Egress {
  const { listener, backpressure } = createBackpressure()
  const sender = senderScript ? startSenderThread(senderScript, options, listener) : createSender(options, listener)
  return { ...sender, ...backpressure }
}
