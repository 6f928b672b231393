import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { lock } from 'proper-lockfile'
import { runProgram } from './programs'

const root = join(import.meta.dirname, '../..')
const requirements = join(root, 'sdk/requirements-dev.txt')

/** The `bin` folder of a virtual environment with Django, ruff and mypy. The first call makes it, under .cache/. */
export async function pythonTools(): Promise<string> {
  const version = await runProgram(['python3', '--version'])
  const inputs = createHash('sha256').update(`${root}${version}${await readFile(requirements, 'utf8')}`)
  const folder = join(root, '.cache', `python-${inputs.digest('hex').slice(0, 12)}`)
  const finished = join(folder, 'finished')
  await mkdir(folder, { recursive: true })

  const release = await lock(folder, { retries: { retries: 600, factor: 1 } })
  try {
    if (!existsSync(finished)) {
      await runProgram(['python3', '-m', 'venv', folder])
      await runProgram([join(folder, 'bin/pip'), 'install', '--quiet', '-r', requirements])
      await writeFile(finished, '')
    }
  } finally {
    await release()
  }
  return join(folder, 'bin')
}
