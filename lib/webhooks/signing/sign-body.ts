import { createHmac } from 'node:crypto'

/** The value of X-Whiteboard-Signature, with one `v1` for each secret, in the order given. */
export function signatureHeader(secrets: readonly string[], body: Buffer | string, nowMs: number): string {
  const t = Math.floor(nowMs / 1000)
  const values = secrets.map((secret) => createHmac('sha256', secret).update(`${t}.`).update(body).digest('hex'))
  return `t=${t},v1=${values.join(',v1=')}`
}
