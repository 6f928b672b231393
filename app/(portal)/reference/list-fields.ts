import { z } from 'zod'
import { eventSchema } from '@/lib/contract/events'

type Schema = z.core.JSONSchema.JSONSchema

export type FieldRow = { name: string; type: string; required: boolean; description?: string; example?: unknown }

const EVENT = eventSchema.meta()?.id

/** A field that several shapes of a union have is listed once, with all its types. */
function mergeNamesakes(rows: FieldRow[]) {
  return [...new Set(rows.map(({ name }) => name))].map((name) => {
    const namesakes = rows.filter((row) => row.name === name)
    const types = new Set(namesakes.flatMap(({ type }) => type.split(' | ')))
    return { ...(namesakes.find(({ description }) => description) ?? namesakes[0]!), type: [...types].join(' | ') }
  })
}

const optionsOf = (node: Schema) => node.anyOf ?? node.oneOf

/** An event is left whole: the catalog describes it. */
export const listFields = (schema: z.ZodType | undefined, io: 'input' | 'output') =>
  schema && schema !== eventSchema ? listSchemaFields(z.toJSONSchema(schema, { io }), io) : []

/** A JSON Schema's fields, nested ones under names such as `data[].id`. It may be any that the platform has written. */
export function listSchemaFields(root: Schema, io: 'input' | 'output'): FieldRow[] {
  const nameOf = (node: Schema) => node.$ref?.split('/').at(-1)
  const resolve = (node: Schema): Schema => ({ ...root.$defs?.[nameOf(node) ?? ''], ...node })

  function typeOf(given: Schema = {}): string {
    if (nameOf(given)) return String(nameOf(given))
    if (optionsOf(given)) return optionsOf(given)!.map(typeOf).join(' | ')
    if (given.const !== undefined) return JSON.stringify(given.const)
    if (given.enum)
      return given.enum.length > 7
        ? typeOf({ type: given.type })
        : given.enum.map((word) => JSON.stringify(word)).join(' | ')
    if (given.type === 'array') return `Array<${typeOf(given.items as Schema)}>`
    if (!given.type && given.allOf) return typeOf(given.allOf[0])
    return given.format === 'date-time' ? 'date-time' : [given.type ?? 'any'].flat().join(' | ')
  }

  function rowsOf(given: Schema = {}, path: string): FieldRow[] {
    if (nameOf(given) === EVENT) return []
    const node = resolve(given)
    if (node.type === 'array') return rowsOf(node.items as Schema, `${path}[]`)
    const own = Object.entries((node.properties ?? {}) as Record<string, Schema>).flatMap(([key, field]) => {
      const name = path ? `${path}.${key}` : key
      const type =
        typeOf(field) + (io === 'input' && field.default !== undefined ? ` = ${JSON.stringify(field.default)}` : '')
      const required = io === 'input' && Boolean(node.required?.includes(key))
      return [{ name, type, required, description: field.description, example: field.example }, ...rowsOf(field, name)]
    })
    const parts = [...(node.allOf ?? []), ...(optionsOf(node) ?? [])]
    return mergeNamesakes([...own, ...parts.flatMap((part) => rowsOf(part, path))])
  }

  return rowsOf(root, '')
}
