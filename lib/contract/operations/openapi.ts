import { z } from 'zod'
import { defineOperation } from '../operation'

export const getOpenApiOperation = defineOperation({
  id: 'getOpenApi',
  permission: 'none',
  method: 'get',
  path: '/openapi.json',
  access: 'public',
  tag: 'Reference',
  summary: 'Get this API as an OpenAPI 3.1 document',
  status: 200,
  response: z.looseObject({ openapi: z.string() }),
})
