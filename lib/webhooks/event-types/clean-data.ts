import { storableText } from '@/lib/contract/fields'
import { limits } from '@/lib/contract/limits'
import { typeLimits } from '@/lib/contract/type-limits'
import type { Misfit } from './compile-schema'

const isLonger = (text: string, limit: number) => text.length > limit && [...text].length > limit

/** An added type's `data` as receivers can store it, or else the first limit that it breaks. No schema lifts these. */
export function cleanData(given: Record<string, unknown>): { data: Record<string, unknown>; misfit?: Misfit } {
  let misfit: Misfit | undefined
  let values = 0
  const refuse = (path: Misfit['path'], detail: string, code = 'too_big') => void (misfit ??= { path, code, detail })

  function cleanText(text: string, path: Misfit['path'], limit: number) {
    if (isLonger(text, limit)) refuse(path, `must be at most ${limit} characters`)
    return storableText(text)
  }

  function clean(value: unknown, path: Misfit['path']): unknown {
    if (misfit) return null
    if (++values > typeLimits.dataValues) return refuse([], `must hold at most ${typeLimits.dataValues} values`)
    if (typeof value === 'string') {
      return cleanText(value, path, /^https?:\/\//i.test(value) ? limits.urlLength : limits.textLength)
    }
    if (typeof value === 'number') {
      if (Math.abs(value) > Number.MAX_SAFE_INTEGER) refuse(path, 'is too large to stay exact: send it as a string')
      // -0 is written as 0, and a repeat must equal what was written.
      return value + 0
    }
    if (typeof value !== 'object' || value === null) return value
    if (path.length >= typeLimits.dataDepth) return refuse(path, `is nested over ${typeLimits.dataDepth} levels deep`)
    if (Array.isArray(value)) return value.map((item, index) => clean(item, [...path, index]))
    const fields = Object.entries(value).map(([name, field]) => {
      const at = [...path, name]
      // Ajv passes over this name, and a JavaScript receiver may trip on it.
      if (name === '__proto__') refuse(at, 'cannot be the name of a field', 'unknown_field')
      return [cleanText(name, at, limits.textLength), clean(field, at)]
    })
    return Object.fromEntries(fields)
  }

  const data = clean(given, []) as Record<string, unknown>
  if (!misfit && Buffer.byteLength(JSON.stringify(data)) > typeLimits.dataBytes) {
    refuse([], `must be at most ${typeLimits.dataBytes / 1024} KiB`)
  }
  return { data, misfit }
}
