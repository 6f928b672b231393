import { expect, test } from 'vitest'
import { eventDescriptions } from '@/lib/contract/catalog'
import { eventDataSchemas } from '@/lib/contract/events'
import { contractInRussian } from '@/lib/portal/i18n/contract-in-russian'
import { describeOperations } from './describe-operations'
import { listFields } from './list-fields'

const operations = describeOperations('https://hooks.test/api/v1')
const described = (id: string) => operations.find((operation) => operation.id === id)

test('lib/portal/i18n/contract-in-russian.ts has exactly the sentences that the portal shows', () => {
  const fields = [
    ...operations.flatMap(({ parameters, body, answer }) => [...parameters, ...body, ...answer]),
    ...Object.values(eventDataSchemas).flatMap((schema) => listFields(schema, 'output')),
  ]
  const shown = [
    ...Object.values(eventDescriptions),
    ...operations.flatMap(({ tag, summary, description }) => [tag, summary, description]),
    ...fields.map(({ description }) => description),
  ]
  expect({
    missing: shown.filter((text) => text && !(text in contractInRussian)),
    unused: Object.keys(contractInRussian).filter((text) => !shown.includes(text)),
  }).toEqual({ missing: [], unused: [] })
})

test("lists none of the platform's calls", () => {
  expect(operations.filter(({ path }) => path.startsWith('/platform'))).toEqual([])
})

test('names nested fields, defaults and what is required', () => {
  expect(described('listEndpoints')?.answer).toContainEqual(
    expect.objectContaining({ name: 'data[].health.pending', type: 'integer' }),
  )
  expect(described('rotateSecret')?.body).toMatchObject([
    { name: 'overlap_seconds', type: 'integer = 86400', required: false },
  ])
  expect(described('recoverEndpoint')?.body).toMatchObject([
    { name: 'since', type: 'date-time', required: true },
    { name: 'last_event_id', type: 'integer', required: false },
    { name: 'only_missed', type: 'boolean', required: false },
  ])
})

test('gives every required field a value in the example', () => {
  for (const { parameters, body, example } of operations.filter(({ example }) => example)) {
    const required = [...parameters, ...body].filter(({ required, name }) => required && name !== 'id')
    for (const { name } of required) expect(example).toContain(name === 'month' ? '/2027-01' : name)
    expect(example).not.toMatch(/undefined|\{\w+\}/)
  }
})

test('shows no API key on a route that refuses one', () => {
  expect(operations.flatMap(({ example, method, path }) => (example ? [] : `${method} ${path}`)).sort()).toEqual([
    'DELETE /teammates/{id}',
    'PATCH /teammates/{id}',
    'POST /invitations',
    'PUT /billing/time-zone',
  ])
})

test('names the id in each example, and a list that exists to take it from', () => {
  expect(described('resendDelivery')?.example).toContain('/deliveries/$DELIVERY_ID/resend')
  const lists = operations.flatMap(({ method, path }) => (method === 'GET' ? path : []))
  for (const { idSource } of operations.filter(({ path }) => path.includes('{id}')))
    expect(lists).toContain(idSource?.list)
})
