import { z } from 'zod'
import { addressedReport, type AddressedReport, type ReportResults } from '@/lib/contract/presence'
import { isProblem, type Problem } from '@/lib/contract/problem'
import { lessonIdleMs } from '@/lib/metering/lessons/outages'
import { reportPresenceBatch } from '@/lib/metering/lessons/report-presence'
import { presentProblem } from './answer-error'
import { validate } from './validate'

/** Keeps the answer to a thousand bad reports small. */
const FAULTS_PER_REPORT = 10

const compiledReport = z.compile(addressedReport, { strict: true })

function readReport(sent: unknown) {
  try {
    return validate(compiledReport, sent) as AddressedReport
  } catch (error) {
    if (!isProblem(error)) throw error
    error.extra.errors?.splice(FAULTS_PER_REPORT)
    return error
  }
}

const isValid = (report: AddressedReport | Problem): report is AddressedReport => !isProblem(report)

/** Applies the valid reports in order, and gives each report its outcome or its problem. */
export async function answerReports(sent: unknown[]): Promise<ReportResults> {
  const reports = sent.map(readReport)
  const outcomes = await reportPresenceBatch(reports.filter(isValid))
  let next = 0
  const results = reports.map((report) => {
    const outcome = isValid(report) ? outcomes[next++]! : report
    return isProblem(outcome) ? { error: presentProblem(outcome) } : outcome
  })
  return { results, lesson_idle_seconds: lessonIdleMs() / 1000 }
}
