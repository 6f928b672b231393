import { z } from 'zod'
import { exampleOf } from '@/lib/contract/catalog'
import { cleanKeyword } from '@/lib/contract/fields'
import { builtInPublications } from '@/lib/contract/publications'
import { readPublications } from '@/lib/service/http/read-publications'
import { validate } from '@/lib/service/http/validate'
import { compileDataCheck, vetDefinition } from '@/lib/webhooks/event-types/vet-definition'
import { median, report } from './figures'

const times = <Item>(length: number, make: (index: number) => Item) => Array.from({ length }, (_, index) => make(index))
const longUrl = () => `https://${times(2039, () => (Math.random() < 0.5 ? 'a' : 'b')).join('')}!`

async function cpuMs(run: () => unknown) {
  const before = process.cpuUsage()
  await run()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1000
}

/** Against one schema for the whole batch, which is all that a service with no added types would need. */
async function benchBuiltIn() {
  const { type, data } = exampleOf('lesson.ended')
  const events = times(1000, (index) => ({ partner_id: 'school', type, data, idempotency_key: `key-${index}` }))
  const union = z.discriminatedUnion('type', [...builtInPublications.values()] as [z.ZodObject])
  const fixed = z.array(
    z.preprocess((event: { type: string }) => ({ ...event, type: cleanKeyword(event.type) }), union),
  )
  const ratios: number[] = []
  for (let round = 0; round < 60; round++) {
    ratios.push((await cpuMs(() => readPublications(events))) / (await cpuMs(() => validate(fixed, events))))
  }
  const ratio = median(ratios)
  report(`built-in types take ${ratio.toFixed(2)} of the time of one fixed schema`, 'at most 1.1', ratio <= 1.1)
}

/** Each is a field's schema at some size, and the data that it is slowest on. */
const hostile: Record<string, [(size: number) => object, () => unknown]> = {
  'one large pattern': [(size) => ({ not: { pattern: `[ab]*a[ab]{${size}}\\d$` } }), longUrl],
  'many patterns': [(size) => ({ allOf: times(size, (n) => ({ not: { pattern: `a[ab]{12}[${n}x]$` } })) }), longUrl],
  'a pattern over a list': [
    (size) => ({ items: { not: { pattern: `(a?b?){${size}}\\d$` } } }),
    () => times(7, longUrl),
  ],
  'failing branches': [
    (size) => ({ items: { anyOf: [...times(size, (n) => ({ const: n })), { type: 'number' }] } }),
    () => times(998, () => -1),
  ],
  'an enum of lists': [(size) => ({ items: { not: { enum: times(size, (n) => [n]) } } }), () => times(499, () => [-1])],
  uniqueItems: [(size) => ({ allOf: times(size, () => ({ uniqueItems: true })) }), () => times(499, (n) => ({ n }))],
  formats: [
    (size) => ({ items: { allOf: times(size, () => ({ not: { format: 'uri' } })) } }),
    () => times(7, () => `https://${'a:'.repeat(1019)} `),
  ],
}

function largestTaken(schemaOf: (size: number) => object) {
  for (let size = 4000; ; size = Math.floor(size * 0.95)) {
    try {
      return compileDataCheck(vetDefinition({ properties: { field: schemaOf(size) } }, {}).inlined)
    } catch (refusal) {
      if (!size) throw refusal
    }
  }
}

export async function benchValidation() {
  await benchBuiltIn()
  for (const [name, [schemaOf, dataOf]] of Object.entries(hostile)) {
    const check = largestTaken(schemaOf)
    const spent: number[] = []
    for (const field of times(7, dataOf)) spent.push(await cpuMs(() => check({ field })))
    const ms = median(spent)
    report(`${name}, as large as is allowed: ${ms.toFixed(0)} ms of CPU an event`, 'under 100', ms < 100)
  }
}
