import { limits } from '@/lib/contract/limits'
import { typeProblem } from '@/lib/contract/problem'
import { typeLimits } from '@/lib/contract/type-limits'
import { compilePattern, formats } from './compile-schema'

export type Schema = Record<string, unknown>

const words = (text: string) => new Set(text.split(/\s+/))

const holdsOne = words(
  'not if then else items contains additionalProperties propertyNames unevaluatedItems unevaluatedProperties',
)
const holdsList = words('allOf anyOf oneOf prefixItems')
const holdsMap = words('properties patternProperties dependentSchemas')
const holdsDefinitions = words('$defs definitions')
const appliesToEachItem = words('items contains unevaluatedItems')
const appliesToEachField = words('additionalProperties patternProperties propertyNames unevaluatedProperties')
const annotations = words('title description default example examples deprecated readOnly writeOnly $comment')
const assertions = words(`type enum const format pattern required dependentRequired uniqueItems multipleOf
  minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems minContains maxContains
  minProperties maxProperties`)

const DRAFTS = /^https?:\/\/json-schema\.org\/(draft-07|draft\/2019-09|draft\/2020-12)\/schema#?$/
/** Room for one `{1,1000}`, which is RE2's longest repeat. */
const LARGEST_PATTERN = 2500
/** Compiling a pattern and starting a match cost something, however short the text. */
const FEWEST_CHARACTERS = 64

interface Place {
  path: string
  /** How many values of one event this subschema may be applied to. */
  values: number
  /** The schemas that are being written out around this one. */
  within: unknown[]
}

const atMost = (stated: unknown, limit: number) => (typeof stated === 'number' ? Math.min(stated, limit) : limit)
const isObject = (value: unknown): value is Schema => typeof value === 'object' && value !== null

function follow(root: Schema, reference: string, path: string) {
  if (!/^#(\/|$)/.test(reference))
    throw typeProblem(path, 'outside_reference', 'must point inside this schema, as "#/$defs/name" does')
  const target = decodeURIComponent(reference)
    .split('/')
    .slice(1)
    .map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<unknown>((node, name) => (isObject(node) && Object.hasOwn(node, name) ? node[name] : undefined), root)
  if (target === undefined) throw typeProblem(path, 'broken_reference', 'points to nothing in this schema')
  return target
}

function createInliner(root: Schema, definitions?: [unknown, string][]) {
  const spent = { subschemas: 0, patternSteps: 0 }

  function countPattern(pattern: string, path: string, characters: number) {
    const longest = typeLimits.patternLength
    if (pattern.length > longest) throw typeProblem(path, 'too_long', `is over ${longest} characters`, longest)
    let size: number
    try {
      size = compilePattern(pattern).programSize()
    } catch (error) {
      const rule = 'must be a regular expression with no lookaround or backreference'
      throw typeProblem(path, 'bad_pattern', `${rule} (${(error as Error).message})`)
    }
    spent.patternSteps += size * Math.max(Math.min(characters, typeLimits.dataBytes), FEWEST_CHARACTERS)
    if (size > LARGEST_PATTERN || spent.patternSteps > typeLimits.patternSteps) {
      throw typeProblem(
        path,
        'slow_pattern',
        'could take too long to match: shorten its repeats, or state maxLength and maxItems',
      )
    }
  }

  function inlineKeyword(node: Schema, keyword: string, place: Place): unknown {
    const value = node[keyword]
    const path = `${place.path}.${keyword}`
    let { values } = place
    if (appliesToEachItem.has(keyword)) values *= atMost(node.maxItems, typeLimits.dataValues)
    if (appliesToEachField.has(keyword)) values *= atMost(node.maxProperties, typeLimits.dataValues)
    const inlineAt = (child: unknown, step = '') => inline(child, { path: path + step, values, within: place.within })

    if (holdsOne.has(keyword)) return inlineAt(value)
    if (holdsList.has(keyword)) return (value as unknown[]).map((child, index) => inlineAt(child, `[${index}]`))
    if (holdsMap.has(keyword)) {
      const fields = Object.entries(value as Schema).map(([name, child]) => {
        if (keyword === 'patternProperties') countPattern(name, path, values * limits.textLength)
        return [name, inlineAt(child, `.${name}`)]
      })
      return Object.fromEntries(fields)
    }
    if (keyword === 'pattern') countPattern(value as string, path, values * atMost(node.maxLength, limits.urlLength))
    if (keyword === 'format' && !formats.some((format) => format === value)) {
      throw typeProblem(path, 'not_listed', `must be one of ${formats.join(', ')}`, formats.join(', '))
    }
    if (assertions.has(keyword) || annotations.has(keyword)) return value
    throw typeProblem(path, 'unknown_keyword', 'is not a supported keyword of JSON Schema 2020-12')
  }

  function inline(node: unknown, { path, values, within }: Place): Schema | boolean {
    if (++spent.subschemas > typeLimits.subschemas) {
      const detail = `has over ${typeLimits.subschemas} subschemas, with each $ref written out`
      throw typeProblem('schema', 'too_many_subschemas', detail, typeLimits.subschemas)
    }
    if (typeof node === 'boolean') return node
    if (!isObject(node) || Array.isArray(node)) throw typeProblem(path, 'not_a_schema', 'is not a schema')
    if (within.includes(node))
      throw typeProblem(path, 'recursive_schema', 'leads back to itself: a schema cannot be recursive')

    const place = { path, values, within: [...within, node] }
    const own: Schema = {}
    for (const [keyword, value] of Object.entries(node)) {
      if (holdsDefinitions.has(keyword)) {
        for (const [name, child] of Object.entries(value as Schema))
          definitions?.push([child, `${path}.${keyword}.${name}`])
      } else if (keyword === '$schema') {
        if (!DRAFTS.test(String(value)))
          throw typeProblem(`${path}.$schema`, 'unknown_draft', 'must name draft 2020-12, 2019-09 or 07')
      } else if (keyword !== '$ref' && !keyword.startsWith('x-') && !(keyword === '$id' && node === root)) {
        own[keyword] = inlineKeyword(node, keyword, place)
      }
    }
    if (node.$ref === undefined) return own
    const target = inline(follow(root, String(node.$ref), `${path}.$ref`), { ...place, path: `${path}.$ref` })
    if (isObject(target) && Object.keys(own).every((keyword) => annotations.has(keyword))) return { ...target, ...own }
    return { ...own, allOf: [target, ...((own.allOf as unknown[]) ?? [])] }
  }

  return (node: unknown, path: string) => inline(node, { path, values: 1, within: [] })
}

/**
 * The schema with each `$ref` written out, so that its size shows its cost, and it can stand inside another document.
 * 422 for whatever reaches outside it or could be slow. It must have passed the meta-schema.
 */
export function inlineSchema(schema: Schema) {
  const definitions: [unknown, string][] = []
  const inlined = createInliner(schema, definitions)(schema, 'schema') as Schema
  // One that nothing refers to costs nothing, but must keep the same rules.
  const inlineDefinition = createInliner(schema, definitions)
  const seen = new Set<unknown>()
  for (const [definition, path] of definitions) {
    if (!seen.has(definition)) inlineDefinition(definition, path)
    seen.add(definition)
  }
  return inlined
}
