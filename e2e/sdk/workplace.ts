import { once } from 'node:events'
import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { npmInstall } from '@/lib/portal/snippets/install-commands'
import { needs } from '../support/needs'
import { runProgram, startProgram, type Program, type ProgramOptions } from '../support/programs'
import { root, temporaryFolder } from '../support/service'
import { waitFor } from '../support/wait'

/** A partner developer's machine: an empty folder, and the programs started in it. */
export function createWorkplace() {
  const folder = temporaryFolder()
  const programs: Program[] = []
  const within = ({ cwd = '', env }: ProgramOptions = {}) => ({
    cwd: join(folder, cwd),
    env: {
      // What `npm test` passes down would point npm back at the project.
      npm_config_local_prefix: undefined,
      npm_config_prefix: join(folder, 'global'),
      npm_config_audit: 'false',
      npm_config_update_notifier: 'false',
      PIP_NO_INDEX: '1',
      PYTHONUNBUFFERED: '1',
      XDG_STATE_HOME: join(folder, 'state'),
      WB_WEBHOOK_SECRET: undefined,
      ...env,
    },
  })
  const run = (command: string[], options?: ProgramOptions) => runProgram(command, within(options))

  return {
    folder,
    run,
    start(command: string[], options?: ProgramOptions) {
      const program = startProgram(command, within(options))
      programs.push(program)
      return program
    },
    async installNodePackage(serviceUrl: string) {
      needs('curl')
      await run(['bash', '-e', '-c', npmInstall(serviceUrl, '--prefix .')])
    },
    /** Lends the project's own copy, so that no test needs a registry. */
    lendExpress() {
      mkdirSync(join(folder, 'node_modules'), { recursive: true })
      symlinkSync(join(root, 'node_modules/express'), join(folder, 'node_modules/express'))
    },
    async remove() {
      await Promise.all(programs.map((program) => program.stop()))
      rmSync(folder, { recursive: true, force: true })
    },
  }
}

export type Workplace = ReturnType<typeof createWorkplace>

export async function untilListening(server: Program, port: number) {
  const listening = waitFor(`port ${port}`, async () => {
    const socket = connect(port, 'localhost')
    await once(socket, 'connect')
    return socket.destroy()
  })
  if (!(await Promise.race([listening, server.exited.then(() => false)]))) throw new Error(server.output)
}
