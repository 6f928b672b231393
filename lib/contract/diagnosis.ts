import { z } from 'zod'
import { advice, type Cause } from '@/sdk/node/src/diagnosis/advice'

export const quotedValues = z
  .record(z.string(), z.union([z.string(), z.number()]))
  .describe('The facts that `detail` quotes.')

export const diagnosisSchema = z
  .object({
    cause: z.enum(Object.keys(advice) as Cause[]).describe('More causes may be added.'),
    detail: z.string().describe('What was seen and, on a failure, how to fix it.'),
    values: quotedValues,
    url: z.string().nullable().describe('The URL to give the endpoint, where that is the fix.'),
  })
  .meta({ id: 'Diagnosis' })

export type Diagnosis = z.infer<typeof diagnosisSchema>
