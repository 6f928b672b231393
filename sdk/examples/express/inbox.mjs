// An inbox of one file per event, so that the example needs no database. In your own application make it a table
// whose primary key is the event's id, a signed 64-bit integer.
import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, open, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'

/** @import { WebhookEvent } from '@whiteboard-studio/partner' */

const waiting = join(import.meta.dirname, 'inbox', 'waiting')
const handled = join(import.meta.dirname, 'inbox', 'handled')
await mkdir(waiting, { recursive: true })
await mkdir(handled, { recursive: true })

/**
 * Resolves once the event would outlive a power cut. A repeat takes the same file name, so it is kept once.
 * @param {WebhookEvent} event
 */
export async function storeEvent(event) {
  const draft = join(waiting, `${randomUUID()}.draft`)
  await writeFile(draft, JSON.stringify(event), { flush: true })
  await rename(draft, join(waiting, `${event.id}.json`))
  // The new name is durable only when its folder is synced, which Windows cannot do.
  if (process.platform === 'win32') return
  const folder = await open(waiting)
  await folder.sync().finally(() => folder.close())
}

/** The events not yet handled, oldest first. Repeats of handled ones are dropped here. */
export async function waitingEvents() {
  /** @type {WebhookEvent[]} */
  const events = []
  for (const name of await readdir(waiting)) {
    if (existsSync(join(handled, name))) await rm(join(waiting, name))
    else if (name.endsWith('.json')) events.push(JSON.parse(await readFile(join(waiting, name), 'utf8')))
  }
  return events.sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at) || a.id - b.id)
}

/** @param {WebhookEvent} event */
export function markHandled(event) {
  return rename(join(waiting, `${event.id}.json`), join(handled, `${event.id}.json`))
}
