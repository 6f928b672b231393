import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser'
import { z } from 'zod'
import { importRequest } from '@/lib/contract/import'
import { validate } from '@/lib/service/http/validate'
import { StartupError } from '@/lib/system/startup-error'
import type { ImportFile } from './import-file'
import { readWholeNumber } from './read-cells'

/** Database drivers write a bigint as text. */
const asNumber = (value: unknown) => (typeof value === 'string' ? readWholeNumber(value) : value)

const fileSchema = z.strictObject({
  dry_run: importRequest.shape.dry_run,
  last_event_id: z.preprocess(asNumber, importRequest.shape.last_event_id).optional(),
  partners: z.array(z.unknown()),
})

function withPlainTypes(partner: unknown) {
  if (!(partner instanceof Object) || Array.isArray(partner)) return partner
  const { id, balance_seconds } = partner as Record<string, unknown>
  return { ...partner, id: Number.isSafeInteger(id) ? String(id) : id, balance_seconds: asNumber(balance_seconds) }
}

/** `JSON.parse` would quote the text around a mistake, which may be a secret. */
function parseQuietly(text: string): unknown {
  const errors: ParseError[] = []
  const value: unknown = parse(text, errors, { allowTrailingComma: true })
  if (!errors[0]) return value
  const lines = text.slice(0, errors[0].offset).split(/\r\n?|\n/)
  const place = `line ${lines.length}, column ${lines.at(-1)!.length + 1}`
  throw new StartupError(`The file is not JSON: ${printParseErrorCode(errors[0].error)} at ${place}.`)
}

/** The import call's own body, or only its list of partners. */
export function readJson(text: string): ImportFile {
  const value = parseQuietly(text)
  const file = validate(fileSchema, Array.isArray(value) ? { partners: value } : value) as z.infer<typeof fileSchema>
  return {
    dryRun: file.dry_run ?? undefined,
    lastEventId: file.last_event_id ?? undefined,
    partners: file.partners.map((partner, index) => ({
      partner: withPlainTypes(partner),
      problems: [],
      placeOf: () => `partner ${index + 1}`,
    })),
  }
}
