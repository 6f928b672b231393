import { expect, test } from 'vitest'
import { roundRobin } from './round-robin'

test('tasks take turns, a late one joins in, and a failing one stops no other', async () => {
  const left = new Map(Object.entries({ broken: 1, large: 4, small: 1 }))
  const order: string[] = []
  const partOf = (id: string) => async () => {
    if (order.push(id) === 4) left.set('late', 1)
    if (id === 'broken') throw new Error('broken')
    left.set(id, left.get(id)! - 1)
    return left.get(id)! > 0
  }
  const find = async () => [...left].flatMap(([id, parts]) => (parts ? id : []))
  await expect(roundRobin(find, partOf, new AbortController().signal)).rejects.toThrow('broken')
  expect(order).toEqual(['broken', 'large', 'small', 'large', 'large', 'late', 'large'])
})
