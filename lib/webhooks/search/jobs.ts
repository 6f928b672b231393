import ms from 'ms'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { isSchool } from '@/lib/partners/platform-receiver'
import { db } from '@/lib/system/database'
import { inParts } from '@/lib/system/in-parts'
import type { Job } from '@/lib/system/job'
import { takeBusyPartners } from './new-events'
import { addBlock, erasureOfSpentBlocks } from './search-blocks'

async function addBlocks(partnerIds: string[], signal: AbortSignal) {
  // The platform's events are named after schools, and a block would keep the name of an erased one.
  const left = partnerIds.filter((id) => id !== PLATFORM_ID)
  await inParts(async () => {
    const partnerId = left.shift()
    if (partnerId && (await addBlock(partnerId))) left.push(partnerId)
    return left.length > 0
  }, signal)
}

/** Covers the events from before this start, and those of an instance that has gone. */
export async function tendSearchBlocks(signal: AbortSignal) {
  await inParts(erasureOfSpentBlocks(), signal)
  const schools = await db().partner.findMany({ where: isSchool, select: { id: true } })
  await addBlocks(
    schools.map(({ id }) => id),
    signal,
  )
}

export const searchJobs: Job[] = [
  { name: 'add-search-blocks', everyMs: 1000, run: (signal) => addBlocks(takeBusyPartners(), signal) },
  { name: 'tend-search-blocks', everyMs: ms('1h'), run: tendSearchBlocks },
]
