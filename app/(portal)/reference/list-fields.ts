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
    return { ...namesakes[0]!, type: [...types].join(' | ') }
  })
}

/** A schema's fields, nested ones under names such as `data[].id`. An event is left whole: the catalog describes it. */
export function listFields(schema: z.ZodType | undefined, io: 'input' | 'output'): FieldRow[] {
  if (!schema) return []
  const root = z.toJSONSchema(schema, { io })
  const nameOf = (node: Schema) => node.$ref?.split('/').at(-1)
  const resolve = (node: Schema): Schema => ({ ...root.$defs?.[nameOf(node) ?? ''], ...node })

  function typeOf(given: Schema): string {
    if (nameOf(given)) return String(nameOf(given))
    if (given.anyOf) return given.anyOf.map(typeOf).join(' | ')
    if (given.const !== undefined) return JSON.stringify(given.const)
    if (given.enum) return given.enum.length > 7 ? 'string' : given.enum.map((word) => JSON.stringify(word)).join(' | ')
    if (given.type === 'array') return `Array<${typeOf(given.items as Schema)}>`
    return given.format === 'date-time' ? 'date-time' : [given.type].flat().join(' | ')
  }

  function rowsOf(given: Schema, path: string): FieldRow[] {
    if (nameOf(given) === EVENT) return []
    const node = resolve(given)
    if (node.anyOf) return mergeNamesakes(node.anyOf.flatMap((option) => rowsOf(option, path)))
    if (node.type === 'array') return rowsOf(node.items as Schema, `${path}[]`)
    return Object.entries((node.properties ?? {}) as Record<string, Schema>).flatMap(([key, field]) => {
      const name = path ? `${path}.${key}` : key
      const type =
        typeOf(field) + (io === 'input' && field.default !== undefined ? ` = ${JSON.stringify(field.default)}` : '')
      const required = io === 'input' && Boolean(node.required?.includes(key))
      return [{ name, type, required, description: field.description, example: field.example }, ...rowsOf(field, name)]
    })
  }

  return schema === eventSchema ? [] : rowsOf(root, '')
}
