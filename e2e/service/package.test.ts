import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { addPartner, apiClient } from '../support/api'
import { testAuthority } from '../support/certificates'
import { runProgram, startProgram } from '../support/programs'
import { startReceiver, verifiesWithStripe } from '../support/receiver'
import { root } from '../support/service'
import { waitFor } from '../support/wait'
import { scratchFolder } from '../support/run-command'

const NEVER_PACKED =
  /(^|\/)(\.env.*|data|\.cache|cache|node_modules|e2e|secret-key.*|platform-api-key)(\/|$)|\.(map|pem)$/

test(
  'the packed tarball, installed elsewhere, delivers an event and serves its pages',
  { timeout: 600_000 },
  async () => {
    const folder = scratchFolder()
    const links = join(root, '.next/node_modules')
    expect(existsSync(links) ? readdirSync(links) : [], 'packages to bundle: see next.config.js').toEqual([])
    // The build is current, and other tests are running from it.
    await runProgram(['npm', 'pack', '--ignore-scripts', '--pack-destination', folder], { cwd: root })
    const tarball = join(folder, readdirSync(folder)[0]!)
    const names = (await runProgram(['tar', '--list', '--file', tarball])).split('\n')
    expect(names).toContain('package/dist/cli.js')
    expect(names.filter((name) => !name.startsWith('package/.next/server/') && NEVER_PACKED.test(name))).toEqual([])

    writeFileSync(join(folder, 'package.json'), '{}')
    await runProgram(['npm', 'install', '--prefer-offline', '--ignore-scripts', '--no-audit', tarball], { cwd: folder })
    rmSync(tarball)
    writeFileSync(join(folder, '.env'), 'PORT=0\nALLOWED_PRIVATE_CIDRS=127.0.0.0/8,::1/128\n')
    const command = join(folder, 'node_modules/.bin/whiteboard-webhooks')
    const env = { NODE_EXTRA_CA_CERTS: (await testAuthority()).caFile, NODE_PATH: undefined }
    const service = startProgram([command, 'start'], { cwd: folder, env })
    onTestFinished(service.stop)
    const url = await Promise.race([
      waitFor('the service', () => /ready at (\S+)/.exec(service.output)?.[1], 200_000),
      service.exited.then(() => Promise.reject(new Error(service.output))),
    ])

    const platform = apiClient(url, readFileSync(join(folder, 'data/platform-api-key'), 'utf8').trim())
    const partner = await addPartner(url, platform)
    const receiver = await startReceiver()
    onTestFinished(receiver.close)
    const { secret } = await partner.api.put('/webhook', { url: receiver.url })
    await partner.publish()
    await expect.poll(() => receiver.requests).toHaveLength(1)
    expect(verifiesWithStripe(receiver.requests[0]!, secret)).toBe(true)

    // Between them these load the password hasher, the highlighter, the guides, the examples and the archives.
    const [script] = /\/_next\/static\/[^"]+\.js/.exec(await (await fetch(`${url}/sign-in`)).text())!
    for (const path of [
      script,
      '/api/auth/providers',
      '/docs',
      '/sdk/whiteboard-studio-partner.tgz',
      '/sdk/whiteboard.php',
    ]) {
      expect([path, (await fetch(url + path)).status]).toEqual([path, 200])
    }
    expect(service.output).not.toMatch(/Error|"level":"error"/)
  },
)
