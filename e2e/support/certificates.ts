import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Identity } from '@/bin/demo/issue-certificates'

export interface TestAuthority extends Identity {
  caPem: string
  /** For NODE_EXTRA_CA_CERTS. */
  caFile: string
}

const cache = join(import.meta.dirname, '../../.cache')
// Named by the month, so that a kept certificate is never near its expiry.
const folder = join(cache, `test-authority-${new Date().toISOString().slice(0, 7)}`)

/** The authority that every test process shares, with a key and certificate for localhost, 127.0.0.1 and ::1. */
export async function testAuthority(): Promise<TestAuthority> {
  if (!existsSync(folder)) await createAuthority()
  const read = (name: string) => readFile(join(folder, name), 'utf8')
  return {
    caFile: join(folder, 'caPem.pem'),
    caPem: await read('caPem.pem'),
    key: await read('key.pem'),
    cert: await read('cert.pem'),
  }
}

async function createAuthority(): Promise<void> {
  // Slow to load, and needed once a month.
  const { issueLoopbackCertificates } = await import('@/bin/demo/issue-certificates')
  await mkdir(cache, { recursive: true })
  const draft = await mkdtemp(`${folder}-`)
  for (const [name, pem] of Object.entries(await issueLoopbackCertificates())) {
    await writeFile(join(draft, `${name}.pem`), pem)
  }
  // Of racing workers, one rename wins and the rest use its files.
  await rename(draft, folder).catch(async (error: unknown) => {
    await rm(draft, { recursive: true })
    if (!existsSync(folder)) throw error
  })
}
