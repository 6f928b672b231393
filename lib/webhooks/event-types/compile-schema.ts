import { Ajv2020, type ErrorObject, type FuncKeywordDefinition } from 'ajv/dist/2020.js'
import addFormats, { type FormatName } from 'ajv-formats'
import { RE2JS } from 're2js'
import type { TypeFaultReason } from '@/lib/contract/problem'

/** Ajv's `url` and `regex` are left out: the first backtracks, and the second compiles whatever it is given. */
export const formats: FormatName[] = [
  'date-time',
  'date',
  'time',
  'duration',
  'email',
  'hostname',
  'ipv4',
  'ipv6',
  'uri',
  'uri-reference',
  'uuid',
]

/** RE2 matches in linear time, where JavaScript's own engine may take years over `^(a+)+$`. */
export const compilePattern = (pattern: string) => RE2JS.compile(RE2JS.translateRegExp(new RegExp(pattern, 'u')))

function linearRegExp(pattern: string) {
  const compiled = compilePattern(pattern)
  return {
    // RE2JS's own `test` builds a DFA as it goes, which costs megabytes and more time than the pattern's size foretells.
    test: (text: string) => compiled.matcher(text).find(),
    // Ajv tells its patterns apart by their text.
    toString: () => pattern,
  }
}

const inKeyOrder = (_key: string, value: unknown) =>
  value instanceof Object && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value

/** Ajv's own compares every pair of items. A list is judged once, however many subschemas ask. */
function linearUniqueItems(): FuncKeywordDefinition {
  const verdicts = new WeakMap<unknown[], boolean>()
  function isUnique(items: unknown[]) {
    if (!verdicts.has(items)) {
      verdicts.set(items, new Set(items.map((item) => JSON.stringify(item, inKeyOrder))).size === items.length)
    }
    return verdicts.get(items)!
  }
  return {
    keyword: 'uniqueItems',
    type: 'array',
    errors: false,
    error: { message: 'must not have two equal items' },
    validate: (asked: boolean, items: unknown[]) => !asked || isUnique(items),
  }
}

export interface Misfit {
  /** From the value's root. */
  path: (string | number)[]
  code: string
  reason: TypeFaultReason
  expected?: string
  detail: string
}

const quote = (value: unknown) => JSON.stringify(value).slice(0, 200)

/** In the words that the built-in types' faults have. */
export function misfitOf({ instancePath, keyword, params, message }: ErrorObject): Misfit {
  const path = instancePath
    .split('/')
    .slice(1)
    .map((token) => (/^\d+$/.test(token) ? Number(token) : token.replaceAll('~1', '/').replaceAll('~0', '~')))
  const unknown = (params.additionalProperty ?? params.unevaluatedProperty) as string | undefined
  if (unknown !== undefined)
    return { path: [...path, unknown], code: 'unknown_field', reason: 'unknown_field', detail: 'is not a known field' }
  if (keyword === 'required')
    return { path: [...path, params.missingProperty], code: 'required', reason: 'missing', detail: 'is required' }
  const misfit = { path, code: 'invalid_value', detail: String(message) }
  if (keyword === 'type')
    return { ...misfit, code: 'invalid_type', reason: 'wrong_type', expected: String(params.type) }
  if (keyword === 'enum') {
    const expected = quote(params.allowedValues)
    return { ...misfit, reason: 'not_listed', expected, detail: `${message}: ${expected}` }
  }
  const stated: unknown = params.limit ?? params.allowedValue ?? params.deps ?? params[keyword]
  return { ...misfit, reason: 'breaks_rule', expected: stated === undefined ? keyword : `${keyword}: ${quote(stated)}` }
}

/** Takes a schema that `inlineSchema` has made, and returns a function that finds a value's first fault. */
export function compileSchema(schema: object) {
  const ajv = new Ajv2020({
    meta: false,
    validateSchema: false,
    strict: false,
    ownProperties: true,
    // In binary, 19.99 is no whole multiple of 0.01.
    multipleOfPrecision: 6,
    code: { regExp: Object.assign(linearRegExp, { code: 'linearRegExp' }), optimize: false },
  })
  const fits = addFormats(ajv, formats).removeKeyword('uniqueItems').addKeyword(linearUniqueItems()).compile(schema)
  // The last error is the outermost: `anyOf`'s own, after those of its branches.
  return (value: unknown) => (fits(value) ? undefined : misfitOf(fits.errors!.at(-1)!))
}
