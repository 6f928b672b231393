import { z } from 'zod'
import { checkVerdicts } from '../check-verdicts'
import { checkResultSchema } from '../checks'
import { keyword, label, pageOf, pageSize, time } from '../fields'
import { defineOperation } from '../operation'

const endpointChecks = { access: 'platform', tag: 'Platform', path: '/platform/endpoint-checks' } as const

const verdict = z
  .enum(checkVerdicts)
  .describe(
    '`accepts` our signature, or `refuses` it. `accepts_anything` took a forged one too. ' +
      '`unclear` gave no answer that speaks of the signature.',
  )

const checkCounts = z.record(z.enum(checkVerdicts), z.int()).describe('How many endpoints have each verdict.')

const checkedEndpoint = z.object({
  endpoint_id: z.string(),
  partner_id: z.string(),
  partner_name: z.string(),
  url: z.string().describe('Without any user and password.'),
  paused: z.boolean(),
  verdict,
  checked_at: time.nullable(),
  failures: z.array(checkResultSchema).describe('The checks that ran and did not pass.'),
})

export type CheckedEndpoint = z.infer<typeof checkedEndpoint>

export const checkAllEndpointsOperation = defineOperation({
  ...endpointChecks,
  id: 'checkAllEndpoints',
  permission: 'platform.manage',
  method: 'post',
  summary: 'Check every endpoint, paused ones too',
  description: 'The checks run in the background at a gentle pace, go on after a restart, and use up no event id.',
  body: z.strictObject({
    skip_accepting: z.boolean().optional().describe('Leaves out the endpoints whose verdict is `accepts`.'),
  }),
  status: 202,
  response: checkCounts,
})

export const stopEndpointChecksOperation = defineOperation({
  ...endpointChecks,
  id: 'stopEndpointChecks',
  permission: 'platform.manage',
  method: 'delete',
  summary: 'Drop the checks that still wait',
  status: 204,
})

export const listEndpointChecksOperation = defineOperation({
  ...endpointChecks,
  id: 'listEndpointChecks',
  permission: 'platform.read',
  method: 'get',
  summary: 'List who accepts our signature and who does not, the latter first',
  query: z.strictObject({ verdict: keyword(checkVerdicts).optional(), cursor: label.optional(), limit: pageSize }),
  status: 200,
  response: pageOf(checkedEndpoint),
})

export const countEndpointChecksOperation = defineOperation({
  ...endpointChecks,
  id: 'countEndpointChecks',
  permission: 'platform.read',
  method: 'get',
  path: '/platform/endpoint-checks/counts',
  summary: 'Count the endpoints by the verdict of their check',
  status: 200,
  response: checkCounts,
})
