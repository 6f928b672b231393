import { expect, test } from 'vitest'
import { messages } from '.'

const flatten = (node: object, path = ''): [string, string][] =>
  Object.entries(node).flatMap(([key, value]) =>
    typeof value === 'string' ? [[path + key, value] as [string, string]] : flatten(value, `${path}${key}.`),
  )

/** A message's arguments and tags. A plural's branch, such as `one {day}`, is neither. */
const slotsOf = (text: string) =>
  new Set(text.match(/(?<!(?:one|few|many|other|=\d+) )\{\w+(?=[,}])|<(?!code|b>)\w+>/g))

test('each Russian message takes no argument or tag that the English one lacks', () => {
  const english = new Map(flatten(messages.en))
  const strays = flatten(messages.ru).flatMap(([key, text]) =>
    [...slotsOf(text)].filter((slot) => !english.get(key)?.includes(slot)).map((slot) => `${key}: ${slot}`),
  )
  expect(strays).toEqual([])
})
