import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { refusal, runCommand, scratchFolder, succeed } from '../support/run-command'
import { root, startService, type Service } from '../support/service'
import { freePort } from '../support/wait'

let service: Service
beforeAll(async () => void (service = await startService({ database: 'embedded' })))
afterAll(() => service.remove())

function importing(content: string, ...options: string[]) {
  const file = join(scratchFolder(), 'schools')
  writeFileSync(file, content)
  return ['import', file, '--url', service.url, ...options]
}
const countPartners = async () => (await service.platform.get('/platform/overview')).partners

test('shows the dry run, names each refused row, imports the rest, and prints no secret', async () => {
  const row = (id: string, { key = `hush-key-0123456789-${id}`, url = 'https://localhost/', zone = '' } = {}) =>
    [id, 'School', zone, key, url, `hush-secret-0123456789-${id}`].join()
  const file = [
    'id,name,time_zone,api_key,url,secret',
    ...Array.from({ length: 260 }, (_, at) => row(`s${at}`)),
    row('plain', { url: 'http://user:hush@localhost/?hush' }),
    // Its key's first holder is in another call, which a dry run has not written.
    row('copy', { key: 'hush-key-0123456789-s0' }),
    row('shifted', { zone: 'hush-secret-0123456789' }),
    row('hush!', { key: 'hush' }),
  ].join('\n')

  const dry = await runCommand(importing(file, '--dry-run'), service.env)
  expect(dry.output).toContain('Dry run: 260 created, 0 updated, 0 unchanged, 4 refused.')
  expect(await countPartners()).toBe(0)

  const { code, output } = await runCommand(importing(file, '--last-event-id', '5 000'), service.env)
  expect(code).toBe(1)
  expect(output.match(/^Refused, .*?: .*?:/gm)).toEqual([
    'Refused, line 262 (plain): endpoints[0].url:',
    'Refused, line 263 (copy): api_keys[0].key:',
    'Refused, line 264 (shifted): time_zone:',
    'Refused, line 265: id:',
    'Refused, line 265: api_keys[0].key:',
  ])
  expect(output).toContain('Importing: 250 of 260')
  expect(output).toContain('Imported: 260 created, 0 updated, 0 unchanged, 4 refused. Event ids go on above 5000.')
  expect(await countPartners()).toBe(260)

  const broken = await service.platform.call('POST', '/platform/import', '{"secret":"hush-hush-hush","a":x}')
  expect(broken.status).toBe(400)
  expect(dry.output + output + broken.text + service.output()).not.toContain('hush')
})

test.each(['csv', 'json'])("takes the guide's %s", async (kind) => {
  const guide = readFileSync(join(root, 'docs/switching.md'), 'utf8')
  const sample = new RegExp(`\`\`\`${kind}\n([^]*?)\`\`\``).exec(guide)![1]!.replace(/[\w.]+\.example/g, 'localhost')
  expect(await succeed(importing(sample), service.env)).toContain('Imported: 1 created')
})

test('says in a line that the key is wrong, or the service away', async () => {
  const args = importing('id,name\na,A')
  expect(await refusal(args, { PLATFORM_API_KEY: 'x'.repeat(32) })).toContain('the platform key')
  const away = [...args, '--url', `http://127.0.0.1:${await freePort()}`]
  expect(await refusal(away, service.env)).toContain('Start the service')
})
