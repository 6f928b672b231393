import { z } from 'zod'
import { defineOperation } from '../operation'

export const listSourceIpsOperation = defineOperation({
  id: 'listSourceIps',
  permission: 'none',
  method: 'get',
  path: '/source-ips',
  access: 'public',
  tag: 'Endpoints',
  summary: 'List the addresses that webhooks come from',
  description: 'Addresses and CIDR ranges for your firewall to admit. The list is empty if they are not fixed.',
  status: 200,
  response: z.object({ data: z.array(z.string()) }),
})
