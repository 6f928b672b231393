import { z } from 'zod'
import { linkToken } from '../accounts'
import { defineOperation } from '../operation'

export const inspectLinkOperation = defineOperation({
  id: 'inspectLink',
  method: 'post',
  path: '/links/inspect',
  access: 'public',
  tag: 'Accounts',
  summary: 'See what a one-time link is for, without using it',
  body: z.strictObject({ token: linkToken.describe('What follows `#` in the link.') }),
  status: 200,
  response: z.object({
    kind: z.enum(['portal', 'invitation', 'reset', 'operator']),
    partner_name: z.string().nullable(),
    email: z.string().nullable(),
  }),
})
