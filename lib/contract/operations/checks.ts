import { checkReportSchema } from '../checks'
import { endpointParams } from '../endpoints'
import { defineOperation } from '../operation'

export const checkEndpointOperation = defineOperation({
  id: 'checkEndpoint',
  permission: 'webhooks.manage',
  method: 'post',
  path: '/endpoints/{id}/checks',
  access: 'partner',
  tag: 'Endpoints',
  summary: 'Check an endpoint',
  description:
    'Looks at the name, address and certificate, then sends valid, repeated, forged, stale and unsigned ' +
    "`webhook.test` events with negative ids. Nothing is stored, and the endpoint's health does not change.",
  params: endpointParams,
  status: 200,
  response: checkReportSchema,
  sendsTest: true,
})
