import { Ajv2020 } from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'
import { expect, test } from 'vitest'
import { describeBuiltInType } from './catalog'
import { builtInTypes } from './event-types'

const catalog = builtInTypes.map(describeBuiltInType)

test.each(catalog)('the example of $type fits its JSON Schema, and no other', ({ type, example }) => {
  const ajv = addFormats(new Ajv2020())
  const fitting = catalog.filter(({ schema }) => ajv.validate(schema, example))
  expect(fitting.map((entry) => entry.type)).toEqual([type])
})
