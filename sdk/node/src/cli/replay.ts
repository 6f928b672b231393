import { readFile } from 'node:fs/promises'
import { isAccepted } from '../checks/judge-reply'
import type { WebhookEvent } from '../events'
import { forward, type Target } from './forward'

export async function replay(files: string[], target: Target): Promise<boolean> {
  if (files.length === 0) throw new Error('Give the files to replay: those that --save wrote.')
  const events: WebhookEvent[] = []
  for (const file of files) events.push(await readSavedEvent(file))

  let succeeded = true
  for (const event of events.sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at) || a.id - b.id)) {
    if (!isAccepted(await forward(event, target))) succeeded = false
  }
  return succeeded
}

async function readSavedEvent(file: string): Promise<WebhookEvent> {
  const text = new TextDecoder().decode(await readFile(file))
  try {
    return JSON.parse(JSON.parse(text).body)
  } catch (cause) {
    throw new Error(`${file} is not a request that --save wrote.`, { cause })
  }
}
