import { allOperations } from '@/lib/contract/all-operations'
import { eventSchema } from '@/lib/contract/events'
import type { Operation } from '@/lib/contract/operation'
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
        answersWithFile: Boolean(operation.fileTypes),
        answersWithEvent: operation.response === eventSchema,
        example: exampleCall(baseUrl, operation, query, body),
      }
    })
}

export type DescribedOperation = ReturnType<typeof describeOperations>[number]

function exampleCall(
  baseUrl: string,
  { method, path, fileTypes }: Operation,
  query: FieldRow[],
  body: FieldRow[],
): string {
  const search = query.filter(({ required }) => required).map(({ name, example }) => `${name}=${example}`)
  const given = body.filter(({ example }) => example !== undefined).map(({ name, example }) => [name, example])
  const url =
    baseUrl +
    path.replace('{id}', '$ID').replace('{month}', '2027-01') +
    (search.length > 0 ? `?${search.join('&')}` : '')
  const lines = [
    `curl${method === 'get' ? '' : ` -X ${method.toUpperCase()}`} "${url}"`,
    '-H "Authorization: Bearer $WB_API_KEY"',
  ]
  if (fileTypes) lines.push('--remote-name --remote-header-name')
  if (given.length > 0) {
    lines.push(`-H 'Content-Type: application/json'`, `-d '${JSON.stringify(Object.fromEntries(given))}'`)
  }
  return lines.join(' \\\n  ')
}
