import { StageClock } from '@/sdk/node/src/diagnosis/stage-clock'
import type { Stage } from '@/sdk/node/src/diagnosis/stages'
import type { Failure, Silence } from './classify-failure'
import type { OpenConnection } from './open-connection'
import { splitUrl } from './split-url'

export type CertificateReport =
  { ok: true; ip: string | null; issuer: string; expiresAt: Date } | ({ ok: false; stage: Stage } & Failure)

/** Shakes hands with a URL's server as a delivery would, sends nothing, and reports on its certificate. */
export async function inspectCertificate(
  open: OpenConnection,
  explain: (silence: Silence, stage: Stage) => Promise<Failure>,
  url: string,
  deadline: number,
): Promise<CertificateReport> {
  const parts = splitUrl(url)
  const clock = new StageClock('name')
  const opening = await open(parts, deadline, clock, false)
  if (!opening.socket) return { ok: false, stage: clock.stage, ...(await explain(opening, clock.stage)) }
  const { issuer, valid_to } = opening.socket.getPeerCertificate()
  opening.socket.destroy()
  return { ok: true, ip: opening.ip, issuer: String(issuer.O ?? issuer.CN ?? ''), expiresAt: new Date(valid_to) }
}
