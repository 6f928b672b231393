import { expect, test } from 'vitest'
import { changesIn, isOvertaken, typedSince, withEdit } from './edits'

const stored = { name: 'a', types: ['x'] }

test('a field that is put back is no change', () => {
  const edits = withEdit(withEdit({}, stored, 'name', 'b'), stored, 'types', ['x', 'y'])
  expect(changesIn(edits)).toEqual({ name: 'b', types: ['x', 'y'] })
  expect(changesIn(withEdit(edits, stored, 'types', ['x']))).toEqual({ name: 'b' })
})

test("only someone else's different change to an edited field overtakes it", () => {
  const edits = withEdit({}, stored, 'name', 'b')
  expect(isOvertaken(edits, { ...stored, types: [] })).toBe(false)
  expect(isOvertaken(edits, { ...stored, name: 'b' })).toBe(false)
  const fresh = { ...stored, name: 'c' }
  expect(isOvertaken(withEdit(edits, fresh, 'name', 'bb'), fresh)).toBe(true)
})

test('what is typed while a save is on its way outlives that save', () => {
  const sent = withEdit(withEdit({}, stored, 'name', 'b'), stored, 'types', [])
  expect(changesIn(typedSince(withEdit(sent, stored, 'name', 'bc'), sent))).toEqual({ name: 'bc' })
})
