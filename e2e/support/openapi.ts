import assert from 'node:assert/strict'
import { Ajv2020 } from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'

async function load(serviceUrl: string) {
  const document = await (await fetch(`${serviceUrl}/api/v1/openapi.json`)).json()
  assert.ok(document.paths, 'the service did not serve its OpenAPI document')
  const ajv = addFormats(new Ajv2020({ strict: false }))
  return { document, ajv: ajv.addSchema(document, 'api') }
}

let loaded: Awaited<ReturnType<typeof load>> | undefined

export const openApi = async (serviceUrl: string) => (loaded ??= await load(serviceUrl))

const pointer = (...parts: string[]) => parts.map((part) => encodeURIComponent(part.replaceAll('/', '~1'))).join('/')

/** Throws unless the service's own OpenAPI document allows this answer. */
export async function assertDocumented(
  serviceUrl: string,
  method: string,
  url: string,
  answer: { status: number; headers: Headers; body: unknown },
) {
  const { document, ajv } = await openApi(serviceUrl)
  const verb = method.toLowerCase()
  const path = Object.keys(document.paths).find(
    (template) =>
      document.paths[template][verb] &&
      new RegExp(`^${template.replace(/\{\w+\}/g, '[^/]+')}/?$`).test(url.split('?')[0]!),
  )
  const what = `${method} ${url} gave ${answer.status} ${JSON.stringify(answer.body).slice(0, 500)}`
  if (!path) return assert.ok([404, 405].includes(answer.status), `${what}, but is not documented`)

  const { responses } = document.paths[path][verb]
  const status = [String(answer.status), `${String(answer.status)[0]}XX`].find((key) => key in responses)
  assert.ok(status, `${what}, which is not a documented status`)
  const types = Object.keys(responses[status].content ?? {})
  const [type] = types
  if (answer.headers.has('content-disposition')) {
    return assert.ok(types.includes(answer.headers.get('content-type')!.split(';')[0]!), what)
  }
  if (!type) return assert.equal(answer.body, '', what)
  assert.equal(answer.headers.get('content-type'), type, what)
  const fits = ajv.getSchema(`api#/${pointer('paths', path, verb, 'responses', status, 'content', type, 'schema')}`)!
  assert.ok(fits(answer.body), `${what}, which does not fit the document: ${ajv.errorsText(fits.errors)}`)
}
