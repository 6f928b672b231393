import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { programNames } from '../set-up/needed-programs'
import { needs } from './needs'

export interface ProgramOptions {
  cwd?: string
  /** Added to this process's own. */
  env?: Record<string, string | undefined>
  input?: string
}

export interface Program {
  /** All that it has printed so far, on either stream. */
  readonly output: string
  /** Its exit code. */
  exited: Promise<number | null>
  /** Ends it and its children. */
  stop(): Promise<void>
}

/** Starts a partner's program: a receiver, a worker, a package manager or the `whiteboard` command. */
export function startProgram([command = '', ...args]: string[], { cwd, env, input }: ProgramOptions = {}): Program {
  const listed = programNames.find((name) => name === command)
  const child = spawn(listed ? needs(listed) : command, args, { cwd, env: { ...process.env, ...env }, detached: true })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text))
  child.stdin.on('error', () => {}).end(input)
  const exited = once(child, 'close').then(
    ([code]) => code as number | null,
    (cause: unknown) => {
      throw new Error(`${command} did not start.`, { cause })
    },
  )
  return {
    get output() {
      return output
    },
    exited,
    async stop() {
      if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL')
      await exited
    },
  }
}

/** Runs a program to its end, and gives what it printed. Throws that if it fails. */
export async function runProgram(command: string[], options?: ProgramOptions): Promise<string> {
  const program = startProgram(command, options)
  const code = await program.exited
  if (code !== 0) throw new Error(`${command.join(' ')} exited with ${code}:\n${program.output}`)
  return program.output
}
