import { spawn } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { root, temporaryFolder, type Env } from './service'
import { waitFor } from './wait'

/** Runs the built demo, in `folder` and on a free port, until the test ends. */
export async function startDemo(folder = temporaryFolder(), env: Env = {}) {
  const demo = spawn(process.execPath, [join(root, 'dist/demo.js')], {
    cwd: folder,
    env: { PORT: '0', TMPDIR: folder, ...env } as unknown as NodeJS.ProcessEnv,
  })
  onTestFinished(() => {
    demo.kill()
    rmSync(folder, { recursive: true, force: true })
  })
  let output = ''
  for (const stream of [demo.stdout, demo.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text))
  await waitFor('the demo', () => output.includes('Ctrl-C') || demo.exitCode !== null, 200_000)
  return { demo, output: () => output }
}
