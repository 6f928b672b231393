import { z } from 'zod'
import {
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
  type ZodOpenApiSchemaObject,
} from 'zod-openapi'
import { allOperations } from './all-operations'
import { describeBuiltInType } from './catalog'
import { cookieName } from './cookie-name'
import { builtInTypes } from './event-types'
import { IDEMPOTENCY_HEADER, limits } from './limits'
import { API_BASE, type Access, type Operation } from './operation'
import type { CatalogEntry } from './operations/events'
import { rolesWith } from './permissions'
import { problemSchema } from './problem'

const security: Record<Access, Record<string, string[]>[]> = {
  public: [],
  partner: [{ partnerKey: [] }, { platformKey: [], actingFor: [] }],
  platform: [{ platformKey: [] }],
  person: [{ portalCookie: [] }],
}

const json = (schema: z.ZodType) => ({ 'application/json': { schema } })
const files = (types: readonly string[]) =>
  Object.fromEntries(types.map((type) => [type, { schema: z.string().meta({ format: 'binary' }) }]))
const problem = (description: string) => ({
  description,
  content: { 'application/problem+json': { schema: problemSchema } },
})

const keyDescriptions = {
  answer: `For ${limits.idempotencyHours} hours, a repeat with this key gets the first answer and does nothing. Another request with it is 409.`,
  events: 'Stands for the `idempotency_key` of an event that has none. In a batch, `/` and its index are added.',
}

const keyHeader = (kind: keyof typeof keyDescriptions) =>
  z.object({
    [IDEMPOTENCY_HEADER]: z.string().max(limits.idempotencyKeyLength).optional().describe(keyDescriptions[kind]),
  })

const replayHeader = z.object({
  'Idempotent-Replayed': z.literal('true').optional().describe('This is the answer that the key had before.'),
})

function describeOperation(operation: Operation): ZodOpenApiOperationObject {
  const { params, query, body, response, fileTypes, idempotency } = operation
  return {
    operationId: operation.id,
    tags: [operation.tag],
    summary: operation.summary,
    description: operation.description,
    security: security[operation.access],
    'x-permission': operation.permission,
    'x-roles': rolesWith(operation.permission),
    requestParams: {
      ...(params && { path: params }),
      ...(query && { query }),
      ...(idempotency && { header: keyHeader(idempotency) }),
    },
    requestBody: body && { required: body instanceof z.ZodUnknown || !body.safeParse({}).success, content: json(body) },
    responses: {
      [operation.status]: {
        description: 'Done.',
        ...(idempotency === 'answer' && { headers: replayHeader }),
        content: response ? json(response) : fileTypes && files(fileTypes),
      },
      '4XX': problem('Refused. `code` is stable, and `detail` names the field and the cause.'),
      503: problem('The database is away. Try again.'),
    },
  }
}

function describeWebhook({ type, added, description, example, ...entry }: CatalogEntry): ZodOpenApiOperationObject {
  const { $schema, ...schema } = entry.schema
  return {
    summary: description,
    description: added ? 'Sent only to an endpoint whose `event_types` names it, or is `["*"]`.' : undefined,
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
      content: { 'application/json': { schema: schema as ZodOpenApiSchemaObject, example } },
    },
    responses: { '2XX': { description: 'Delivered. Any other answer is retried.' } },
  }
}

export function describeApi(
  { publicUrl, lessonIdleMs }: { publicUrl: string; lessonIdleMs: number },
  addedTypes: CatalogEntry[] = [],
) {
  const catalog = [...builtInTypes.map((type) => describeBuiltInType(type, lessonIdleMs)), ...addedTypes]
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
        platformKey: {
          type: 'http',
          scheme: 'bearer',
          description: '`PLATFORM_API_KEY`, or a key from `/platform/keys`.',
        },
        actingFor: {
          type: 'apiKey',
          in: 'header',
          name: 'X-Whiteboard-Partner',
          description:
            "The id of the partner that a platform key acts for, or `@platform` for the platform's own webhooks.",
        },
        portalCookie: { type: 'apiKey', in: 'cookie', name: cookieName('session', publicUrl) },
      },
    },
    paths,
    webhooks: Object.fromEntries(catalog.map((entry) => [entry.type, { post: describeWebhook(entry) }])),
  })
}
