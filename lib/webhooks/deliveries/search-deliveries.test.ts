import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { temporaryFolder } from '@/e2e/support/service'
import type { DeliveryQuery } from '@/lib/contract/deliveries'
import { db } from '@/lib/system/database'
import { createEndpoint } from '../endpoints/create-endpoint'
import { publishBatch } from '@/lib/service/publish-events'
import { searchJobs, tendSearchBlocks } from '../search/jobs'
import { listDeliveries } from './list-deliveries'

const { signal } = new AbortController()
const LONG = `${'очень-длинный-'.repeat(9)}Хвост`
const RARE = ['Ёлки/7Б', LONG, "50%_of\n'a'\\"]

const namesOf = (n: number) => ({
  lesson_id: `Lesson-${Math.floor(n / 5)}`,
  external_id: n % 2 ? null : (RARE[(n % 900) / 2] ?? `алгебра/Week-${n % 70}`),
})

describe.each(['postgres', 'embedded'])('on %s', (database) => {
  let opened: Awaited<ReturnType<typeof startRuntime>>
  let partnerId: string
  /** Newest first. */
  const events: ({ id: number } & ReturnType<typeof namesOf>)[] = []

  beforeAll(async () => {
    const env = database === 'embedded' ? { DATABASE_URL: undefined, DATA_DIR: temporaryFolder() } : {}
    opened = await startRuntime({ env })
    const caller = await addCaller()
    partnerId = caller.partnerId
    await createEndpoint(caller, { url: 'https://127.0.0.1:1/' })
    for (const size of [1000, 1000, 300]) {
      const names = Array.from({ length: size }, (_, index) => namesOf(events.length + index))
      const type = 'participant.joined' as const
      const batch = names.map((each) => ({ partner_id: partnerId, type, data: { ...each, role: '', name: '' } }))
      for (const [index, { id }] of (await publishBatch(batch)).events.entries())
        events.unshift({ id, ...names[index]! })
    }
  }, 60_000)
  afterAll(() => opened.close())

  async function search(query: Partial<DeliveryQuery>, limit = 400) {
    const found = []
    for (let cursor: string | null | undefined; cursor !== null;) {
      const page = await listDeliveries(partnerId, { match: 'auto', ...query, limit, cursor })
      found.push(...page.data.map(({ event_id }) => event_id))
      cursor = page.next_cursor
    }
    return found
  }

  const having = (part: string) =>
    events.flatMap(({ id, lesson_id, external_id }) =>
      lesson_id.includes(part) || external_id?.includes(part) ? id : [],
    )

  async function expectEveryPartFound() {
    const parts = {
      'SON-19': 'son-19',
      'елки/7б': 'Ёлки',
      'й-хвост': 'Хвост',
      "%_OF 'a'\\": '%',
      'ГЕБРА/week-6': 'Week-6',
    }
    for (const [q, part] of Object.entries(parts)) {
      expect(having(part)).not.toEqual([])
      expect(await search({ q }), q).toEqual(having(part))
    }
    expect(await search({ q: 'SON-19' }, 7)).toEqual(having('son-19'))
    for (const q of ['geometry', '5%a', 'lesson-0 елки']) expect(await search({ q }), q).toEqual([])
  }

  test('a part in any letter case finds the same before and after blocks are made', async () => {
    await expectEveryPartFound()
    await searchJobs[0]!.run(signal)
    expect(await db().searchBlock.count()).toBe(2)
    await expectEveryPartFound()
  })

  test('a part works with the other filters', async () => {
    const failed = [events[5]!.id, events[1200]!.id, events[2290]!.id]
    await db().delivery.updateMany({ where: { eventId: { in: failed } }, data: { lastStatusCode: 500 } })
    expect(await search({ q: 'LESSON', status_code: 500 })).toEqual(failed)
    expect(await search({ q: 'LESSON', type: 'balance.low' })).toEqual([])
  })

  test('a whole id finds only its own, unless a part is asked for', async () => {
    expect(await search({ q: 'Lesson-1' })).toEqual(events.slice(-10, -5).map(({ id }) => id))
    expect(await search({ q: 'Lesson-1', match: 'part' })).toEqual(having('Lesson-1'))
    expect(await search({ q: 'esson-1', match: undefined })).toEqual([])
    expect(await search({ q: String(events.at(-20)!.id) })).toEqual([events.at(-20)!.id])
  })

  test("a delivery's link finds it, for its own partner alone", async () => {
    const [{ id, event_id }] = (await listDeliveries(partnerId, { limit: 1 })).data
    for (const q of [`https://a.example/deliveries/${id}?x=1`, `<https://a.example/api/v1/deliveries/${id}>.`]) {
      expect(await search({ q })).toEqual([event_id])
      expect((await listDeliveries((await addCaller()).partnerId, { q, match: 'auto', limit: 1 })).data).toEqual([])
    }
  })

  test('blocks are made for events from before a start, and go with their last event', async () => {
    await db().searchBlock.deleteMany()
    await tendSearchBlocks(signal)
    await db().event.deleteMany({ where: { id: { lt: events.at(-1000)!.id } } })
    await tendSearchBlocks(signal)
    expect(await db().searchBlock.count()).toBe(2)
    await db().event.deleteMany({ where: { id: events.at(-1000)!.id } })
    await tendSearchBlocks(signal)
    expect(await db().searchBlock.count()).toBe(1)
    expect(await search({ q: 'елки' })).toEqual(having('Ёлки').slice(0, 1))
  })
})
