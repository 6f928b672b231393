import { createTranslator } from 'next-intl'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { messages } from '@/lib/portal/i18n/messages'
import { compileDataCheck, vetDefinition } from './vet-definition'

const withField = (field: unknown, rest: object = {}) => ({ type: 'object', properties: { field }, ...rest })
const checkOf = (schema: Record<string, unknown>) => compileDataCheck(vetDefinition(schema, {}).inlined)
const faultOf = (field: unknown, value: unknown) => checkOf(withField(field))({ field: value }).misfit?.detail
const times = <Item>(length: number, make: (index: number) => Item) => Array.from({ length }, (_, index) => make(index))

/** Each level names the next twice, so 30 levels stand for a billion subschemas. */
const doubling = Object.fromEntries(
  times(31, (level) => [`d${level}`, level < 30 ? { allOf: times(2, () => ({ $ref: `#/$defs/d${level + 1}` })) } : {}]),
)

/** What the console says in Russian, after the field's name. A reason with no sentence, or a missing value, throws. */
function inRussian({ reason, expected }) {
  const onError = (error) => expect.unreachable(error.message)
  const t = createTranslator({ locale: 'ru', messages: messages.ru.platform.types.reasons, onError })
  return t.markup(reason, { code: (text) => text, ...(expected && { expected }) })
}

describe('a schema is refused, with the place and the cause', () => {
  test.each([
    ['an unknown type', withField({ type: 'text' }), 'schema.properties.field.type: must be equal to one of'],
    ['a misspelt keyword', { requierd: ['a'] }, 'schema.requierd: is not a supported keyword'],
    ['a keyword that makes Ajv answer with a promise', { $async: true }, 'schema.$async: is not'],
    ['an empty enum', withField({ enum: [] }), 'schema: enum must have non-empty array'],
    ['another dialect', { $schema: 'https://school.test/meta' }, 'schema.$schema: must name draft'],
    ['a URL', withField({ $ref: 'https://school.test/a.json' }), 'field.$ref: must point inside'],
    ['a file', withField({ $ref: 'a.json#/b' }), 'must point inside'],
    ['the meta-schema', withField({ $ref: 'https://json-schema.org/draft/2020-12/schema' }), 'must point inside'],
    ['a URL in an unused definition', { $defs: { a: { $ref: 'https://school.test/' } } }, '$defs.a.$ref: must point'],
    ['an $id that moves the base', withField({ $id: 'https://school.test/' }), 'field.$id: is not'],
    ['a dynamic reference', withField({ $dynamicRef: '#a' }), '$dynamicRef: is not'],
    ['a reference to nothing', withField({ $ref: '#/constructor' }), 'points to nothing'],
    ['a reference to a word', withField({ $ref: '#/type' }), 'is not a schema'],
    ['a loop', { $ref: '#' }, 'recursive'],
    ['a longer loop', { $defs: { a: { $ref: '#/$defs/b' }, b: { not: { $ref: '#/$defs/a' } } } }, 'recursive'],
    ['references that double', { $ref: '#/$defs/d0', $defs: doubling }, 'over 250 subschemas'],
    ['too many bytes', { description: 'я'.repeat(8200) }, 'schema: is over 16 KiB'],
    [
      'too many bytes once written out',
      { $defs: { a: { enum: times(1500, String) } }, anyOf: times(3, () => ({ $ref: '#/$defs/a' })) },
      'over 16 KiB, with each $ref written out',
    ],
    ['a broken pattern', withField({ pattern: '(' }), 'field.pattern: must be a regular expression'],
    ['a lookahead', withField({ pattern: '^(?=a)' }), 'no lookaround or backreference'],
    ['a backreference', { patternProperties: { '(a)\\1': {} } }, 'no lookaround or backreference'],
    ['a huge pattern', withField({ pattern: 'a{1,1000}b{1,1000}', maxLength: 1 }), 'too long to match'],
    ['a large pattern over a long list', withField({ items: { pattern: '^.{1,255}$' } }), 'maxLength and maxItems'],
    ['many patterns', withField({ allOf: times(50, (size) => ({ pattern: `a[ab]{${size}}c` })) }), 'too long to match'],
    ['a format that backtracks', withField({ format: 'url' }), 'field.format: must be one of date-time'],
    ['an example that does not fit', { required: ['url'] }, 'example.url: is required'],
  ])('%s', (_name, schema, detail) => {
    expect(() => vetDefinition(schema, {})).toThrow(
      expect.objectContaining({ code: 'invalid_request', message: expect.stringContaining(detail) }),
    )
    try {
      vetDefinition(schema, {})
    } catch (problem) {
      expect(inRussian(problem.extra.errors[0])).toMatch(/[а-я]/)
    }
  })
})

test.each(['draft-2020-12', 'draft-7'] as const)('a schema that zod writes as %s is taken, and applied', (target) => {
  const person = z.strictObject({ id: z.uuid(), joined_at: z.iso.datetime({ offset: true }) }).meta({ id: target })
  const schema = z.toJSONSchema(z.strictObject({ teacher: person, pupil: person.nullable(), url: z.url() }), { target })
  const teacher = { id: '3f2b8c1e-5d4a-4b6f-9c7e-1a2b3c4d5e6f', joined_at: '2027-01-01T12:00:00+03:00' }
  const example = { teacher, pupil: null, url: 'https://school.test/1' }
  const { inlined } = vetDefinition({ $id: 'https://studio.test/a.json', 'x-owner': 'video', ...schema }, example)

  expect(JSON.stringify(schema)).toContain('$ref')
  expect(JSON.stringify(inlined)).not.toMatch(/\$ref|\$id|\$defs|definitions/)
  const check = compileDataCheck(inlined)
  expect(check({ ...example, teacher: { ...teacher, id: '7' } }).misfit?.path).toEqual(['teacher', 'id'])
  expect(check({ ...example, age: 9 }).misfit).toMatchObject({ path: ['age'], code: 'unknown_field' })
})

test('the keywords beside a reference count too', () => {
  const check = checkOf(
    withField({ $ref: '#/$defs/a~1b', maximum: 5 }, { $defs: { 'a/b': { minimum: 3, maximum: 9 } } }),
  )
  expect([2, 4, 6].map((field) => check({ field }).misfit?.detail)).toEqual(['must be >= 3', undefined, 'must be <= 5'])
})

test.each([
  [{ type: ['string', 'null'] }, 1, 'требует значения типа string,null.'],
  [{ enum: ['a', 'b'] }, 1, 'допускает только такие значения: ["a","b"].'],
  [{ minimum: 0 }, -1, 'нарушает правило minimum: 0.'],
  [{ const: 'a' }, 1, 'нарушает правило const: "a".'],
  [{ format: 'uuid' }, '1', 'нарушает правило format: "uuid".'],
  [{ anyOf: [false] }, 1, 'нарушает правило anyOf.'],
])('a value that does not fit %j is explained in Russian, with the rule', (field, value, sentence) => {
  expect(inRussian(checkOf(withField(field))({ field: value }).misfit)).toBe(sentence)
})

test('a pattern that would backtrack for years gives its answer', () => {
  expect(faultOf({ pattern: '^(a+)+$' }, `${'a'.repeat(1023)}!`)).toContain('must match pattern')
  expect(faultOf({ pattern: '^(a+)+$' }, 'a'.repeat(1024))).toBeUndefined()
})

test('each pattern is its own, and reads as in JavaScript', () => {
  const check = checkOf({ properties: { a: { pattern: '^\\p{L}+$' }, b: { pattern: '^\\d\\s\\u0451$' } } })
  expect(check({ a: 'Ёжик', b: '1\u00a0ё' }).misfit).toBeUndefined()
  expect(check({ a: 'Ёжик', b: 'Ёжик' }).misfit?.path).toEqual(['b'])
})

test('a large pattern is taken once the schema bounds its text', () => {
  const list = { maxItems: 10, items: { pattern: '^.{1,255}$', maxLength: 255 } }
  expect(faultOf(list, ['a', 'b'])).toBeUndefined()
  expect(faultOf(list, ['a', ''])).toContain('must match pattern')
})

test('uniqueItems goes by value, whatever the order of fields', () => {
  const twins = JSON.parse('[{"a":1,"b":[2]},{"b":[2],"a":1}]')
  expect(faultOf({ uniqueItems: true }, twins)).toBe('must not have two equal items')
  expect(faultOf({ uniqueItems: false }, twins)).toBeUndefined()
  expect(faultOf({ uniqueItems: true }, [1, '1', [1], { 0: 1 }, null])).toBeUndefined()
})

test('a price is a multiple of 0.01, and an inherited name is no field', () => {
  expect([19.99, 19.995].map((price) => Boolean(faultOf({ multipleOf: 0.01 }, price)))).toEqual([false, true])
  expect(faultOf({ required: ['toString'] }, {})).toBe('is required')
})

describe('whatever the schema allows', () => {
  const nested = (depth: number): unknown => (depth ? [nested(depth - 1)] : 1)

  test.each([
    ['1024 characters', '𠀀'.repeat(1024), 'x'.repeat(1025)],
    ['2048 characters', `https://${'x'.repeat(2040)}`, `https://${'x'.repeat(2041)}`],
    ['1000 values', times(998, Number), times(999, Number)],
    ['16 KiB', times(15, () => 'x'.repeat(1024)), times(16, () => 'x'.repeat(1024))],
    ['10 levels', nested(9), nested(10)],
    ['send it as a string', 2 ** 53 - 1, 2 ** 53],
    ['name of a field', { proto: 1 }, JSON.parse('{"__proto__":1}')],
  ])('data keeps a limit: %s', (detail, within, past) => {
    expect(faultOf(true, within)).toBeUndefined()
    expect(faultOf(true, past)).toContain(detail)
    expect(inRussian(checkOf({})({ field: past }).misfit)).toMatch(/[а-я]/)
  })

  test('NUL and half an emoji become U+FFFD, in names too', () => {
    expect(checkOf({})({ 'a\0': [{ b: 'c\ud83d' }] }).data).toEqual({ 'a\uFFFD': [{ b: 'c\uFFFD' }] })
  })
})
