import { z } from 'zod'

export const FORMAT = 'whiteboard-webhooks backup 1'

export const headerSchema = z.object({
  format: z.literal(FORMAT),
  takenAt: z.string(),
  migrations: z.array(z.string()),
  /** Tells whether a key is the right one, and nothing of the key itself. */
  keyCheck: z.string(),
})

export type Header = z.infer<typeof headerSchema>

/** After the header come rows, in parts, and last the sequences. Values are PostgreSQL's own text, so none is rounded. */
export const partSchema = z.union([
  z.object({ table: z.string(), columns: z.array(z.string()), rows: z.array(z.array(z.string().nullable())) }),
  z.object({ sequences: z.record(z.string(), z.string()) }),
])

export type Part = z.infer<typeof partSchema>

/** A whole database at one moment. Its parts can be read once. */
export interface Archive {
  header: Header
  parts: AsyncIterable<Part>
}
