import { Ajv2020 } from 'ajv/dist/2020.js'
import { fieldName, fieldProblem, isProblem, Problem } from '@/lib/contract/problem'
import { typeLimits } from '@/lib/contract/type-limits'
import { cleanData } from './clean-data'
import { compileSchema, misfitOf, type Misfit } from './compile-schema'
import { inlineSchema, type Schema } from './inline-schema'

const META_SCHEMA = 'https://json-schema.org/draft/2020-12/schema'
// Holds nothing but the meta-schema, which it compiles on first use.
const metaAjv = new Ajv2020({ validateFormats: false })

const refusal = (field: string, { path, code, detail }: Misfit) =>
  Problem.of('invalid_request', [{ field: fieldName([field, ...path]), code, detail }])

function refuseUnlessValid(schema: Schema, counted = '') {
  if (Buffer.byteLength(JSON.stringify(schema)) > typeLimits.schemaBytes) {
    throw fieldProblem('invalid_request', 'schema', `is over ${typeLimits.schemaBytes / 1024} KiB${counted}`)
  }
  if (!metaAjv.validate(META_SCHEMA, schema)) throw refusal('schema', misfitOf(metaAjv.errors![0]!))
}

export type DataCheck = ReturnType<typeof compileDataCheck>

/** Returns a function that gives clean `data`, or its first fault. The limits come first: they bound the schema's work. */
export function compileDataCheck(inlined: Schema) {
  const findMisfit = compileSchema(inlined)
  return (given: Record<string, unknown>) => {
    const { data, misfit } = cleanData(given)
    return { data, misfit: misfit ?? findMisfit(data) }
  }
}

function prepare(schema: Schema) {
  try {
    refuseUnlessValid(schema)
    const inlined = inlineSchema(schema)
    refuseUnlessValid(inlined, ', with each $ref written out')
    return { inlined, check: compileDataCheck(inlined) }
  } catch (error) {
    // The meta-schema lets some through that cannot be compiled, such as an empty `enum`.
    throw isProblem(error) ? error : fieldProblem('invalid_request', 'schema', (error as Error).message)
  }
}

/** 422 unless the schema is valid, self-contained and quick to apply, and its example could be published. */
export function vetDefinition(schema: Schema, given: Record<string, unknown>) {
  const { inlined, check } = prepare(schema)
  const { data: example, misfit } = check(given)
  if (misfit) throw refusal('example', misfit)
  return { inlined, example }
}
