import { Ajv2020 } from 'ajv/dist/2020.js'
import { fieldName, isProblem, Problem, typeProblem } from '@/lib/contract/problem'
import { typeLimits } from '@/lib/contract/type-limits'
import { cleanData } from './clean-data'
import { compileSchema, misfitOf, type Misfit } from './compile-schema'
import { inlineSchema, type Schema } from './inline-schema'

const META_SCHEMA = 'https://json-schema.org/draft/2020-12/schema'
// Holds nothing but the meta-schema, which it compiles on first use.
const metaAjv = new Ajv2020({ validateFormats: false })

const refusal = (field: string, { path, ...fault }: Misfit) =>
  Problem.of('invalid_request', [{ field: fieldName([field, ...path]), ...fault }])

function refuseUnlessValid(schema: Schema, isInlined = false) {
  if (Buffer.byteLength(JSON.stringify(schema)) > typeLimits.schemaBytes) {
    const kib = typeLimits.schemaBytes / 1024
    throw isInlined
      ? typeProblem('schema', 'too_many_kib_inlined', `is over ${kib} KiB, with each $ref written out`, kib)
      : typeProblem('schema', 'too_many_kib', `is over ${kib} KiB`, kib)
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
    refuseUnlessValid(inlined, true)
    return { inlined, check: compileDataCheck(inlined) }
  } catch (error) {
    // The meta-schema lets some through that cannot be compiled, such as an empty `enum`.
    throw isProblem(error) ? error : typeProblem('schema', 'not_compiled', (error as Error).message)
  }
}

/** 422 unless the schema is valid, self-contained and quick to apply, and its example could be published. */
export function vetDefinition(schema: Schema, given: Record<string, unknown>) {
  const { inlined, check } = prepare(schema)
  const { data: example, misfit } = check(given)
  if (misfit) throw refusal('example', misfit)
  return { inlined, example }
}
