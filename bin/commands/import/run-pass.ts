import type { ImportAnswer, ImportedPartner, ImportRequest, ImportResult } from '@/lib/contract/import'

/** Few enough that progress moves, and that names which hang do not outlast the call. */
const MOST_PARTNERS = 250
/** Well inside the API's limits on a body's size and number of values. */
const MOST_CHARACTERS = 150_000

export type Send = (request: ImportRequest) => Promise<ImportAnswer>

/** There is always one, since even a call with no partner raises event ids. */
function batchesOf(partners: ImportedPartner[]) {
  const batches: ImportedPartner[][] = [[]]
  let characters = 0
  for (const partner of partners) {
    if (batches.at(-1)!.length === MOST_PARTNERS || characters > MOST_CHARACTERS) {
      batches.push([])
      characters = 0
    }
    batches.at(-1)!.push(partner)
    characters += JSON.stringify(partner).length
  }
  return batches
}

/** A terminal gets one line that changes, and a log a line for each tenth. */
function showProgress(title: string, before: number, done: number, total: number) {
  const line = `${title}: ${done} of ${total}`
  const tenth = (count: number) => Math.floor((count / total) * 10)
  if (process.stderr.isTTY) process.stderr.write(`\r${line}${done === total ? '\n' : ''}`)
  else if (tenth(done) > tenth(before)) console.error(line)
}

/** Sends all the partners, a batch at a time. */
export async function runPass(send: Send, partners: ImportedPartner[], settings: Omit<ImportRequest, 'partners'>) {
  const results: ImportResult[] = []
  let lastEventId = 0
  for (const batch of batchesOf(partners)) {
    const answer = await send({ ...settings, partners: batch })
    const before = results.length
    results.push(...answer.results)
    lastEventId = answer.last_event_id
    showProgress(settings.dry_run ? 'Trying' : 'Importing', before, results.length, partners.length)
  }
  return { results, lastEventId }
}
