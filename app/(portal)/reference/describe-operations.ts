import { allOperations } from '@/lib/contract/all-operations'
import { eventSchema } from '@/lib/contract/events'
import { IDEMPOTENCY_HEADER } from '@/lib/contract/limits'
import type { Operation } from '@/lib/contract/operation'
import { may, partnerRoles } from '@/lib/contract/permissions'
import { type FieldRow, listFields } from './list-fields'

const methods = ['get', 'post', 'put', 'patch', 'delete']
const tags = allOperations.map(({ tag }) => tag)

/** What a partner's key may call, with the tags in the contract's order. */
export function describeOperations(baseUrl: string) {
  return allOperations
    .filter(({ access }) => access === 'partner')
    .sort(
      (a, b) =>
        tags.indexOf(a.tag) - tags.indexOf(b.tag) ||
        a.path.localeCompare(b.path, 'en') ||
        methods.indexOf(a.method) - methods.indexOf(b.method),
    )
    .map((operation) => {
      const { id, tag, method, path, summary, description, status } = operation
      const query = listFields(operation.query, 'input')
      const body = listFields(operation.body, 'input')
      return {
        ...{ id, tag, path, summary, description, status, body },
        method: method.toUpperCase(),
        parameters: [...listFields(operation.params, 'input'), ...query],
        answer: listFields(operation.response, 'output'),
        roles: partnerRoles.filter((role) => may(role, operation.permission)),
        answersWithFile: Boolean(operation.fileTypes),
        answersWithEvent: operation.response === eventSchema,
        idSource: idSourceOf(path),
        example: may('developer', operation.permission) ? exampleCall(baseUrl, operation, query, body) : undefined,
      }
    })
}

export type DescribedOperation = ReturnType<typeof describeOperations>[number]

/** The shell variable that stands for a path's `{id}`, and the list that has such ids. */
function idSourceOf(path: string) {
  const [, things] = /^\/([\w-]+)\/\{id\}/.exec(path) ?? []
  if (!things) return undefined
  const thing = things.replace(/ies$/, 'y').replace(/s$/, '')
  return { variable: `${thing.replaceAll('-', '_').toUpperCase()}_ID`, list: `/${things}` }
}

function exampleCall(
  baseUrl: string,
  { method, path, fileTypes, idempotency }: Operation,
  query: FieldRow[],
  body: FieldRow[],
): string {
  const search = query.filter(({ required }) => required).map(({ name, example }) => `${name}=${example}`)
  const given = body.filter(({ example }) => example !== undefined).map(({ name, example }) => [name, example])
  const url =
    baseUrl +
    path.replace('{id}', () => `$${idSourceOf(path)!.variable}`).replace('{month}', '2027-01') +
    (search.length > 0 ? `?${search.join('&')}` : '')
  const lines = [
    `curl${method === 'get' ? '' : ` -X ${method.toUpperCase()}`} "${url}"`,
    '-H "Authorization: Bearer $WB_API_KEY"',
  ]
  if (idempotency) lines.push(`-H "${IDEMPOTENCY_HEADER}: $(openssl rand -hex 16)"`)
  if (fileTypes) lines.push('--remote-name --remote-header-name')
  if (given.length > 0) {
    lines.push(`-H 'Content-Type: application/json'`, `-d '${JSON.stringify(Object.fromEntries(given))}'`)
  }
  return lines.join(' \\\n  ')
}
