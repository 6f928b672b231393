import { createInterface } from 'node:readline/promises'
import { importRequest, type ImportedPartner } from '@/lib/contract/import'
import { screenPartners } from '@/lib/service/import/screen-partners'
import { StartupError } from '@/lib/system/startup-error'
import { loadSettings } from '../../load-settings'
import { connectToService } from './connect-to-service'
import type { FilePartner } from './import-file'
import { readWholeNumber } from './read-cells'
import { readImportFile } from './read-import-file'
import { describeOutcomes, describeProblems, printable, type Judged } from './report-results'
import { runPass } from './run-pass'

export interface Options {
  paused?: boolean
  withoutBalances?: boolean
  lastEventId?: string
  resume?: boolean
  dryRun?: boolean
  yes?: boolean
  url?: string
  encoding: string
}

function readEventId(given: string) {
  const id = importRequest.shape.last_event_id.safeParse(readWholeNumber(given)).data
  if (typeof id !== 'number')
    throw new StartupError('--last-event-id takes a whole number in plain digits, below 2^52.')
  return id
}

const withOptions = (partner: ImportedPartner, { paused, withoutBalances }: Options): ImportedPartner => ({
  ...partner,
  balance_seconds: withoutBalances ? undefined : partner.balance_seconds,
  // `false` says only that the old system sends to it, which is no reason to refuse one that is still paused here.
  endpoints: partner.endpoints?.map((endpoint) => ({ ...endpoint, paused: paused || endpoint.paused || undefined })),
})

/** The whole file is screened at once, since the service sees one batch and would miss a repeat in another. */
function screenFile(partners: FilePartner[], options: Options) {
  return screenPartners(partners.map(({ partner }) => partner)).map(({ id, partner, ...screened }, index) => {
    const { placeOf, problems: ofReader } = partners[index]!
    // A misread row's other faults only follow from that.
    const problems = ofReader.length ? ofReader : screened.problems
    const toSend = partner && !problems.length ? withOptions(partner, options) : undefined
    return { id, placeOf, problems, toSend, outcome: 'refused' as Judged['outcome'] }
  })
}

async function confirm(question: string) {
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '')
  terminal.close()
  return /^y(es)?$/i.test(answer.trim())
}

export async function runImport(path: string, options: Options) {
  const givenId = options.lastEventId === undefined ? undefined : readEventId(options.lastEventId)
  const send = connectToService(loadSettings(), options.url)
  const file = readImportFile(path, options.encoding)
  const givenIds = [givenId, file.lastEventId].filter((id) => id !== undefined)
  const settings = { last_event_id: givenIds.length ? Math.max(...givenIds) : undefined, resume: options.resume }
  if (options.resume && options.paused) throw new StartupError('Give --paused or --resume, not both.')
  if (options.resume && !givenIds.length) throw new StartupError('--resume needs --last-event-id.')
  if (!file.partners.length && !givenIds.length) throw new StartupError('The file holds no partner.')
  if (file.ignoredColumns?.length) console.log(printable(`Ignored columns: ${file.ignoredColumns.join(', ')}.`))

  const rows = screenFile(file.partners, options)
  const printed = new Set<string>()
  async function pass(title: string, dry_run: boolean) {
    const chosen = rows.filter(({ toSend, outcome }) => toSend && (dry_run || outcome !== 'refused'))
    const partners = chosen.map(({ toSend }) => toSend!)
    const { results, lastEventId } = await runPass(send, partners, { ...settings, dry_run })
    chosen.forEach((row, index) => Object.assign(row, results[index]))
    for (const line of rows.flatMap(describeProblems)) {
      if (!printed.has(line)) console.log(line)
      printed.add(line)
    }
    console.log(`${title}: ${describeOutcomes(rows)}. Event ids go on above ${lastEventId}.`)
    process.exitCode = rows.some(({ outcome }) => outcome === 'refused') ? 1 : 0
  }

  await pass('Dry run', true)
  if (!givenIds.length) {
    console.log("Give --last-event-id before any event is made here: receivers drop the old system's ids as repeats.")
  }
  if (options.dryRun || file.dryRun) return console.log('Nothing was imported.')
  if (process.stdin.isTTY && !options.yes && !(await confirm('Import all that is not refused?'))) {
    throw new StartupError('Nothing was imported.')
  }
  await pass('Imported', false)
}
