import { mkdir, readFile, rename, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'

// Outside the project, so that neither a secret nor a pupil's name is committed by mistake.
const folder = () => join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'whiteboard')

export async function readState<State>(name: string): Promise<State | undefined> {
  const file = join(folder(), `${name}.json`)
  try {
    return JSON.parse(await readFile(file, 'utf8'))
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return undefined
    throw new Error(`${file} cannot be read. Delete it to start afresh.`, { cause })
  }
}

/** Replaces the file whole, so that Ctrl+C never leaves half of one. */
export async function writeState(name: string, state: unknown): Promise<void> {
  await mkdir(folder(), { recursive: true, mode: 0o700 })
  const draft = join(folder(), `${name}.${process.pid}.draft`)
  await writeFile(draft, JSON.stringify(state), { mode: 0o600 })
  await rename(draft, join(folder(), `${name}.json`))
}
