import { storableText } from '@/lib/contract/fields'
import { limits } from '@/lib/contract/limits'
import { typeLimits } from '@/lib/contract/type-limits'
import type { Misfit } from './compile-schema'

const { dataBytes, dataDepth, dataValues } = typeLimits

const isLonger = (text: string, limit: number) => text.length > limit && [...text].length > limit

/** An added type's `data` as receivers can store it, or else the first limit that it breaks. No schema lifts these. */
export function cleanData(given: Record<string, unknown>): { data: Record<string, unknown>; misfit?: Misfit } {
  let misfit: Misfit | undefined
  let values = 0

  function refuse(path: Misfit['path'], reason: Misfit['reason'], detail: string, limit?: number) {
    const code = reason === 'forbidden_name' ? 'unknown_field' : 'too_big'
    misfit ??= { path, code, reason, expected: limit?.toString(), detail }
  }

  function cleanText(text: string, path: Misfit['path'], limit: number) {
    if (isLonger(text, limit)) refuse(path, 'too_long', `must be at most ${limit} characters`, limit)
    return storableText(text)
  }

  function clean(value: unknown, path: Misfit['path']): unknown {
    if (misfit) return null
    if (++values > dataValues)
      return refuse([], 'too_many_values', `must hold at most ${dataValues} values`, dataValues)
    if (typeof value === 'string') {
      return cleanText(value, path, /^https?:\/\//i.test(value) ? limits.urlLength : limits.textLength)
    }
    if (typeof value === 'number') {
      if (Math.abs(value) > Number.MAX_SAFE_INTEGER)
        refuse(path, 'inexact_number', 'is too large to stay exact: send it as a string')
      // -0 is written as 0, and a repeat must equal what was written.
      return value + 0
    }
    if (typeof value !== 'object' || value === null) return value
    if (path.length >= dataDepth) return refuse(path, 'too_deep', `is nested over ${dataDepth} levels deep`, dataDepth)
    if (Array.isArray(value)) return value.map((item, index) => clean(item, [...path, index]))
    const fields = Object.entries(value).map(([name, field]) => {
      const at = [...path, name]
      // Ajv passes over this name, and a JavaScript receiver may trip on it.
      if (name === '__proto__') refuse(at, 'forbidden_name', 'cannot be the name of a field')
      return [cleanText(name, at, limits.textLength), clean(field, at)]
    })
    return Object.fromEntries(fields)
  }

  const data = clean(given, []) as Record<string, unknown>
  if (!misfit && Buffer.byteLength(JSON.stringify(data)) > dataBytes) {
    refuse([], 'too_many_kib', `must be at most ${dataBytes / 1024} KiB`, dataBytes / 1024)
  }
  return { data, misfit }
}
