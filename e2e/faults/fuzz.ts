// Runs Schemathesis over the whole OpenAPI document. See docs/operations/faults.md.
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import { allOperations } from '@/lib/contract/all-operations'
import { apiClient } from '../support/api'
import { BOTH, reporter } from '../support/lessons'
import { startPostgres } from '../support/postgres'
import { startReceiver } from '../support/receiver'
import { PLATFORM_KEY, startService } from '../support/service'
import { operatorCookie } from '../support/sign-in'

// The fuzzer makes up URLs, which the service looks up and calls.
assert.deepEqual(Object.keys(networkInterfaces()), [], 'Run this in a new network namespace: `unshare --net`.')
execFileSync('ip', ['link', 'set', 'lo', 'up'])

const postgres = await startPostgres({ fsync: false })
const service = await startService({ env: { DATABASE_URL: postgres.url, LOG_LEVEL: 'error' } })
const receiver = await startReceiver()

/** With `real`, ids and URLs are those of things that exist, so that requests get past the first refusal. */
async function configure(real: boolean) {
  const partner = await service.addPartner()
  const cookie = await operatorCookie(service)
  await apiClient(service.url, cookie).put('/account/partner', { partner_id: partner.id })
  const endpoint = await partner.api.post('/endpoints', { url: receiver.url })
  await service.platform.put(`/platform/partners/${partner.id}/balance`, { seconds: 7200 })
  await reporter(service.platform, partner.id, 'lesson', Date.now())(0, BOTH)
  const firstId = async (path: string) => (await partner.api.get(path)).data[0].id
  const ids: Record<string, unknown> = { platform: partner.id, endpoints: endpoint.id }
  for (const list of ['events', 'deliveries', 'lesson-sessions']) ids[list] = await firstId(`/${list}`)

  const realFields = { 'body.url': receiver.url, 'body.partner_id': partner.id }

  const operations = allOperations.map(({ id, method, path, access }) => {
    const key = access === 'platform' ? PLATFORM_KEY : partner.key
    const byPerson = access === 'person' || /^\/(invitations|teammates)|reset-links$/.test(path)
    const existing = path.includes('{id}') && ids[path.split('/')[1]!]
    return {
      'include-operation-id': id,
      headers: byPerson ? { ...cookie, authorization: 'none' } : { authorization: `Bearer ${key}` },
      // A long wait for events would pass for a timeout.
      parameters: { 'query.wait': 1, ...(real && { ...(existing && { 'path.id': existing }), ...realFields }) },
      enabled: !real || method !== 'delete',
    }
  })
  return stringify({ operations })
}

let failed = false
for (const real of [false, true]) {
  const cwd = service.env.DATA_DIR!
  writeFileSync(join(cwd, 'schemathesis.toml'), await configure(real))
  const checks = 'not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance'
  const args = ['run', `${service.url}/api/v1/openapi.json`, '--checks', checks, ...process.argv.slice(2)]
  const [code] = await once(spawn('schemathesis', args, { cwd, stdio: 'inherit' }), 'exit')
  failed ||= code !== 0
}
console.log(service.output())
await Promise.all([service.remove(), receiver.close(), postgres.remove()])
process.exit(failed ? 1 : 0)
