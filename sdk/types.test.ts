import { join } from 'node:path'
import { expect, expectTypeOf, test } from 'vitest'
import { z } from 'zod'
import { runProgram } from '@/e2e/support/programs'
import type { CheckReport } from '@/lib/contract/checks'
import type { Attempt, Delivery, DeliveryQuery } from '@/lib/contract/deliveries'
import type { Endpoint, NewEndpoint } from '@/lib/contract/endpoints'
import { builtInTypesOf, type BuiltInType, type EventType } from '@/lib/contract/event-types'
import { eventSchemaOf, type EventData } from '@/lib/contract/events'
import { entrySchema } from '@/lib/contract/ledger'
import { balanceSchema } from '@/lib/contract/lessons'
import { statementSchema } from '@/lib/contract/statements'
import * as sdk from './node/src'
import { EVENT_TYPES, type SampleType } from './node/src/sample-event'

const schoolTypes = builtInTypesOf('school') as SampleType[]
const secret = 'whsec_test'
const env = { PYTHONPATH: join(import.meta.dirname, 'python') }
const python = async (code: string) => JSON.parse(await runProgram(['python3', '-B', '-c', code], { env }))

function expectTrueSample(type: SampleType, { headers, body }: { headers: Record<string, string>; body: string }) {
  const event = sdk.parseWebhook({ secret, header: headers['X-Whiteboard-Signature'], body })
  // Compared as text, so that the order of the fields counts too.
  expect(JSON.stringify(eventSchemaOf(type).parse(event))).toBe(body)
  expect(event?.id).toBeLessThan(0)
  expect(headers).toMatchObject({ 'X-Whiteboard-Event': type, 'X-Whiteboard-Delivery': String(event?.id) })
}

// The expectTypeOf lines are judged by tsc, in .ci/check-sdks.
test("Node's types are the service's", () => {
  expect(EVENT_TYPES).toEqual(schoolTypes)
  expectTypeOf<{ [Type in sdk.KnownEventType]: sdk.KnownEventData[Type] }>().toEqualTypeOf<{
    [Type in BuiltInType]: EventData<Type>
  }>()
  expectTypeOf<sdk.EventData>().toEqualTypeOf<{ [Type in EventType]: EventData<Type> }>()
  expectTypeOf<Endpoint>().toExtend<sdk.Endpoint>()
  expectTypeOf<Delivery>().toExtend<sdk.Delivery>()
  expectTypeOf<Attempt>().toExtend<sdk.Attempt>()
  expectTypeOf<CheckReport>().toExtend<sdk.CheckReport>()
  expectTypeOf<sdk.EndpointSettings>().toExtend<NewEndpoint>()
  expectTypeOf<keyof sdk.DeliveryQuery>().toEqualTypeOf<keyof DeliveryQuery>()

  const event: sdk.WebhookEvent = sdk.signSample<EventType>({ secret, type: 'lesson.ended' }).event
  if (event.type === 'lesson.ended') expectTypeOf(event.data.mode).toEqualTypeOf<'full' | 'board'>()
})

test.each(schoolTypes)("Node's sample of %s fits the service's schema", (type) => {
  expectTrueSample(type, sdk.signSample({ secret, type }))
})

test("Python's samples fit the service's schemas", async () => {
  const samples = await python(`
import json, typing, whiteboard_partner as sdk
samples = {type: sdk.sign_sample("${secret}", type) for type in typing.get_args(sdk.EventType)}
print(json.dumps({type: {"headers": s.headers, "body": s.body.decode()} for type, s in samples.items()}))`)
  expect(Object.keys(samples)).toEqual(schoolTypes)
  for (const type of schoolTypes) expectTrueSample(type, samples[type])
})

/** A schema as its fields, or as the list of the types or constants that it allows. */
function outline(schema: z.core.JSONSchema.JSONSchema): unknown {
  const { properties, anyOf, type } = schema
  if (properties) {
    const fields = Object.entries(properties as Record<string, typeof schema>)
    return Object.fromEntries(fields.map(([name, field]) => [name, outline(field)]))
  }
  return anyOf?.flatMap(outline) ?? schema.enum ?? ('const' in schema ? [schema.const] : [type].flat())
}

test("Python's types are the service's", async () => {
  const outlines = await python(`
import json, whiteboard_partner as sdk
from whiteboard_partner import books
from typing import Literal, Union, get_args, get_origin, get_type_hints
def outline(hint):
    if get_origin(hint) is Literal: return list(get_args(hint))
    if get_origin(hint) is Union: return [name for part in get_args(hint) for name in outline(part)]
    if issubclass(hint, dict): return {name: outline(field) for name, field in get_type_hints(hint).items()}
    return [{str: "string", int: "integer", bool: "boolean", type(None): "null"}[hint]]
print(json.dumps([outline(event) for event in [*get_args(sdk.WebhookEvent), books.Balance, books.Statement, books.LessonEntry]]))`)
  const schemas = [...schoolTypes.map(eventSchemaOf), balanceSchema, statementSchema, entrySchema.options[0]]
  expect(outlines).toEqual(schemas.map((schema) => outline(z.toJSONSchema(schema, { metadata: z.registry() }))))
})
