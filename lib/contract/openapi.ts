import { z } from 'zod'
import {
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
  type ZodOpenApiSchemaObject,
} from 'zod-openapi'
import { allOperations } from './all-operations'
import { eventDescriptions, exampleOf } from './catalog'
import { eventTypes, type EventType } from './event-types'
import { eventSchemaOf } from './events'
import { API_BASE, type Access, type Operation } from './operation'
import { problemSchema } from './problem'

const security: Record<Access, Record<string, string[]>[]> = {
  public: [],
  partner: [{ partnerKey: [] }],
  platform: [{ platformKey: [] }],
  person: [{ portalCookie: [] }],
}

const json = (schema: z.ZodType) => ({ 'application/json': { schema } })
const problem = (description: string) => ({
  description,
  content: { 'application/problem+json': { schema: problemSchema } },
})

function describeOperation(operation: Operation): ZodOpenApiOperationObject {
  const { params, query, body, response } = operation
  return {
    operationId: operation.id,
    tags: [operation.tag],
    summary: operation.summary,
    description: operation.description,
    security: security[operation.access],
    requestParams: { ...(params && { path: params }), ...(query && { query }) },
    requestBody: body && { required: !body.safeParse({}).success, content: json(body) },
    responses: {
      [operation.status]: { description: 'Done.', content: response && json(response) },
      '4XX': problem('Refused. `code` is stable, and `detail` names the field and the cause.'),
      503: problem('The database is away. Try again.'),
    },
  }
}

function describeWebhook(type: EventType): ZodOpenApiOperationObject {
  // A request body's schema is read as input by default, but this one is what we send.
  const { $schema, ...schema } = z.toJSONSchema(eventSchemaOf(type))
  return {
    summary: eventDescriptions[type],
    security: [],
    requestParams: {
      header: z.object({
        'X-Whiteboard-Event': z.literal(type),
        'X-Whiteboard-Delivery': z.string().describe("The event's id."),
        'X-Whiteboard-Signature': z.string().describe('`t=<Unix time>,v1=<hex HMAC-SHA256 of "<t>." and the body>`'),
      }),
    },
    requestBody: {
      required: true,
      content: { 'application/json': { schema: schema as ZodOpenApiSchemaObject, example: exampleOf(type) } },
    },
    responses: { '2XX': { description: 'Delivered. Any other answer is retried.' } },
  }
}

export function describeApi(publicUrl: string) {
  const paths: ZodOpenApiPathsObject = {}
  for (const operation of allOperations) {
    paths[operation.path] = { ...paths[operation.path], [operation.method]: describeOperation(operation) }
  }
  return createDocument({
    openapi: '3.1.0',
    info: { title: 'Whiteboard Studio Webhooks', version: '1' },
    servers: [{ url: publicUrl + API_BASE }],
    components: {
      securitySchemes: {
        partnerKey: { type: 'http', scheme: 'bearer', description: "A partner's API key, `wbk_…`." },
        platformKey: { type: 'http', scheme: 'bearer', description: 'The `PLATFORM_API_KEY`.' },
        portalCookie: { type: 'apiKey', in: 'cookie', name: 'next-auth.session-token' },
      },
    },
    paths,
    webhooks: Object.fromEntries(eventTypes.map((type) => [type, { post: describeWebhook(type) }])),
  })
}
