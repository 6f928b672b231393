import { perProcess } from '@/lib/system/runtime'
import { shortCache } from '@/lib/system/short-cache'
import { findLiveType } from './added-types'
import { compileDataCheck, type DataCheck } from './vet-definition'

const compiled = perProcess('compiled schemas', () => new Map<string, { schema: string; check: DataCheck }>())

/** What checks the `data` of a type that the platform has added, or null if it has no such type. */
export const findDataCheck = shortCache('added types', async (type) => {
  const schema = (await findLiveType(type))?.inlinedSchema
  if (!schema) {
    compiled().delete(type)
    return null
  }
  if (compiled().get(type)?.schema !== schema)
    compiled().set(type, { schema, check: compileDataCheck(JSON.parse(schema)) })
  return compiled().get(type)!.check
})
