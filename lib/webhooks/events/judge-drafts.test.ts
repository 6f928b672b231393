import { expect, test } from 'vitest'
import type { Draft } from './draft'
import { judgeDrafts } from './judge-drafts'

const draft = (idempotencyKey: string, message: string, partnerId = 'a'): Draft => ({
  type: 'webhook.test',
  data: { message },
  partnerId,
  idempotencyKey,
})

const judge = (...groups: Draft[][]) => judgeDrafts(groups, new Set(['a']), new Map(), new Date())

test("in a shared commit, one caller's conflict does not fail another", () => {
  const { judged, fresh } = judge(
    [draft('k', 'first')],
    [draft('other', 'x'), draft('k', 'second')],
    [draft('k', 'first')],
  )
  expect(judged.map(({ refusals }) => refusals)).toEqual([[], [{ index: 1, reason: 'key_conflict' }], []])
  expect(fresh.map(({ draft }) => draft.data)).toEqual([{ message: 'first' }])
  expect(judged[2]!.entries[0]).toBe(judged[0]!.entries[0])
})

test('a refused group does not use up its keys', () => {
  const { judged, fresh } = judge([draft('k', 'first'), draft('x', 'x', 'nobody')], [draft('k', 'second')])
  expect(judged.map(({ refusals }) => refusals)).toEqual([[{ index: 1, reason: 'no_partner' }], []])
  expect(fresh.map(({ draft }) => draft.data)).toEqual([{ message: 'second' }])
})
