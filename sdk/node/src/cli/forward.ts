import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Reply } from '../checks/judge-reply'
import { diagnose } from '../diagnosis/diagnose'
import { signedRequest } from '../signature'
import { post } from './post'

export interface Target {
  url: URL
  secret: string
  /** A folder in which to keep each request. */
  saveTo?: string
}

/** Signs an event, posts it, and prints how that went. */
export async function forward(event: { id: number; type: string }, { url, secret, saveTo }: Target): Promise<Reply> {
  const request = signedRequest(secret, event)
  if (saveTo) {
    await mkdir(saveTo, { recursive: true })
    const name = encodeURIComponent(`${event.type}_${event.id}.json`)
    await writeFile(join(saveTo, name), `${JSON.stringify(request, null, 2)}\n`)
  }
  const reply = await post(url, request)
  const answer = reply.status_code && `${reply.status_code} in ${Math.round(reply.ms)} ms`
  const outcome = [answer, diagnose({ ...reply, negative_id: event.id < 0 })?.detail].filter(Boolean).join('  ')
  console.log(`${new Date().toTimeString().slice(0, 8)}  ${event.type}  ${event.id}  ${outcome}`)
  return reply
}
