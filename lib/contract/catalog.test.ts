import { Ajv2020 } from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'
import { expect, test } from 'vitest'
import { describeEventTypes } from './catalog'

test.each(describeEventTypes())('the example of $type fits its JSON Schema, and no other', ({ type, example }) => {
  const ajv = addFormats(new Ajv2020())
  const fitting = describeEventTypes().filter(({ schema }) => ajv.validate(schema, example))
  expect(fitting.map((entry) => entry.type)).toEqual([type])
})
