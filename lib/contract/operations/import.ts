import { importAnswer, importRequest } from '../import'
import { defineOperation } from '../operation'

export const importPartnersOperation = defineOperation({
  id: 'importPartners',
  permission: 'platform.manage',
  method: 'post',
  path: '/platform/import',
  access: 'platform',
  tag: 'Platform',
  summary: 'Take partners over from another system, with their secrets and keys',
  description:
    'Each partner goes in whole or not at all. An import makes no event, never overwrites, and may be repeated.',
  body: importRequest,
  status: 200,
  response: importAnswer,
})
