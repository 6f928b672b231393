import { Ajv2020 } from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'
import { expect, test } from 'vitest'
import { describeBuiltInType } from './catalog'
import { builtInTypes } from './event-types'

const catalog = builtInTypes.map((type) => describeBuiltInType(type, 300_000))

test.each([
  [60_000, '1 minute'],
  [90_000, '90 seconds'],
  [7_200_000, '2 hours'],
])('lesson.ended names a LESSON_IDLE of %d ms', (ms, words) => {
  expect(describeBuiltInType('lesson.ended', ms).description).toBe(`Nobody has been in the lesson for ${words}.`)
})

test.each(catalog)('the example of $type fits its JSON Schema, and no other', ({ type, example }) => {
  const ajv = addFormats(new Ajv2020())
  const fitting = catalog.filter(({ schema }) => ajv.validate(schema, example))
  expect(fitting.map((entry) => entry.type)).toEqual([type])
})
