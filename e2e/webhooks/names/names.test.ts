import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { needs } from '../../support/needs'
import { runProgram } from '../../support/programs'
import { root, temporaryFolder } from '../../support/service'

const FILES = {
  'resolv.conf': 'nameserver 127.0.0.1\nsearch team.svc.test\noptions timeout:30 attempts:1\n',
  hosts: '# 127.0.0.9 listed.test\n127.0.0.5\tother.test  Listed.test\n',
  'nsswitch.conf': 'hosts: files dns\n',
}

test('names resolve as the system has it, hanging ones hold up nothing, and an outage is ours', async () => {
  const folder = temporaryFolder()
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text)
  const mounts = Object.keys(FILES).map((name) => `mount --bind "${folder}/${name}" /etc/${name}`)
  const script = [`${needs('ip')} link set lo up`, ...mounts, 'exec "$@"'].join(' && ')
  const unshare = ['unshare', '--mount', '--net', ...(process.getuid!() === 0 ? [] : ['--map-root-user'])]
  const program = [process.execPath, '--import', 'tsx', join(import.meta.dirname, 'look-up-names.ts')]

  const output = await runProgram([...unshare, 'sh', '-c', script, 'sh', ...program], { cwd: root })
  expect(JSON.parse(/^{.*/m.exec(output)![0])).toEqual({
    crm: '127.0.0.11',
    'crm.': 'ENOTFOUND, theirs',
    'listed.test': '127.0.0.5',
    dnsFirst: '127.0.0.99',
    'missing.test': 'ENOTFOUND, theirs',
    'broken.test': 'EAI_AGAIN, theirs',
    'mute6.test': '127.0.0.12',
    askedAgain: false,
    silentName: 'ETIMEOUT, theirs',
    failing: 'ERESOLVERDOWN, ours',
    refusing: 'ERESOLVERDOWN, ours',
    silent: 'ERESOLVERDOWN, ours',
    stopped: 'ERESOLVERDOWN, ours',
    killed: ['ERESOLVERDOWN, ours', '127.0.0.1'],
    besideHanging: { other: '127.0.0.1', ended: 0 },
  })
})
