import { fork } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { StartupError } from '@/lib/system/startup-error'
import { issueLoopbackCertificates } from './issue-certificates'
import { playDemo, type DemoSetup } from './play-demo'

/** Node reads NODE_EXTRA_CA_CERTS only as it starts, so the demo runs in a second process that trusts its receiver. */
async function supervise() {
  const { caPem, ...identity } = await issueLoopbackCertificates()
  const dataDir = mkdtempSync(join(tmpdir(), 'whiteboard-demo-'))
  const caFile = join(dataDir, 'receiver-ca.pem')
  writeFileSync(caFile, caPem)

  const child = fork(import.meta.filename, ['play'], { env: { ...process.env, NODE_EXTRA_CA_CERTS: caFile } })
  child.send({ dataDir, identity } satisfies DemoSetup)
  let asked = false
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      asked = true
      // Nothing in it is worth finishing.
      child.kill('SIGKILL')
    })
  }
  child.on('exit', (code) => {
    rmSync(dataDir, { recursive: true, force: true })
    if (asked) console.log('\nThe demo has stopped, and its data is erased.')
    process.exit(asked ? 0 : (code ?? 1))
  })
}

function play(setup: DemoSetup) {
  // The supervisor is gone, so nobody else will clean up.
  process.on('disconnect', () => {
    rmSync(setup.dataDir, { recursive: true, force: true })
    process.exit(1)
  })
  playDemo(setup).catch((error: unknown) => {
    console.error(error instanceof StartupError ? error.message : error)
    process.exit(1)
  })
}

if (process.argv[2] === 'play') process.once('message', play)
else await supervise()
