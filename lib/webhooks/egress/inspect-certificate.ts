import { connect, type ConnectionOptions } from 'node:tls'
import { StageClock } from '@/sdk/node/src/diagnosis/stage-clock'
import type { Stage } from '@/sdk/node/src/diagnosis/stages'
import { classifyFailure, type Failure } from './classify-failure'
import type { Guard } from './guard-connection'
import type { NetworkError } from './own-faults'
import { splitUrl } from './split-url'

export type CertificateReport =
  { ok: true; ip: string | null; issuer: string; expiresAt: Date } | ({ ok: false; stage: Stage } & Failure)

/** Shakes hands with a URL's server as a delivery would, sends nothing, and reports on its certificate. */
export async function inspectCertificate(
  guard: Guard,
  connection: ConnectionOptions,
  url: string,
  deadline: number,
): Promise<CertificateReport> {
  const { host, port, servername } = splitUrl(url)
  const refusal = guard.refuseLiteral(host)
  if (refusal) return { ok: false, stage: 'name', ...refusal.failure }

  let ip: string | null = null
  let timer: NodeJS.Timeout | undefined
  const socket = connect({ ...connection, host, port, servername })
  socket.once('connect', () => (ip = socket.remoteAddress ?? null))
  const clock = new StageClock(servername !== '')
  clock.watchSocket(socket)
  try {
    const inTime = await new Promise<boolean>((resolve, reject) => {
      timer = setTimeout(resolve, deadline - Date.now(), false)
      socket.once('secureConnect', () => resolve(true)).on('error', reject)
    })
    if (!inTime) return { ok: false, stage: clock.stage, ip, error: 'timeout', errorCode: null }
    const { issuer, valid_to } = socket.getPeerCertificate()
    return { ok: true, ip, issuer: String(issuer.O ?? issuer.CN ?? ''), expiresAt: new Date(valid_to) }
  } catch (error) {
    return { ok: false, stage: clock.stage, ...(await classifyFailure(error as NetworkError, socket, ip)) }
  } finally {
    clearTimeout(timer)
    socket.destroy()
  }
}
