import { makeSecret } from '../signature'
import { readState, writeState } from './state-files'

/** `WB_WEBHOOK_SECRET`, or else a secret of this machine's own, which stays the same from run to run. */
export async function chooseSecret({ announce } = { announce: true }): Promise<string> {
  const given = process.env.WB_WEBHOOK_SECRET?.trim()
  if (given) return given

  const kept = await readState<string>('secret')
  const secret = kept ?? makeSecret()
  if (!kept) await writeState('secret', secret)
  if (announce)
    console.log(`Signing with this machine's own secret. Your receiver needs:\n  WB_WEBHOOK_SECRET=${secret}\n`)
  return secret
}
