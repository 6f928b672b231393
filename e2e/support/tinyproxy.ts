import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { needs } from './needs'
import { temporaryFolder } from './service'
import { freePort, waitFor } from './wait'

/** What a receiver sees of a connection that came through the proxy. */
export const PROXY_SOURCE = '127.0.0.77'

/** Debian's tinyproxy on loopback, asking for a password. `lines` are added to its settings. */
export async function startTinyproxy(lines: string[] = []) {
  const program = needs('tinyproxy')
  const [folder, port] = [temporaryFolder(), await freePort()]
  const [file, log] = [join(folder, 'tinyproxy.conf'), join(folder, 'log')]
  const own = [`Port ${port}`, 'Listen 127.0.0.1', `Bind ${PROXY_SOURCE}`, 'BasicAuth webhooks s3cret', 'Timeout 600']
  writeFileSync(file, [...own, `LogFile "${log}"`, 'LogLevel Connect', ...lines, ''].join('\n'))
  let child: ChildProcess

  async function start() {
    child = spawn(program, ['-d', '-c', file], { stdio: 'ignore' })
    await waitFor('tinyproxy', () => {
      const socket = connect(port, '127.0.0.1')
      return once(socket, 'connect').finally(() => socket.destroy())
    })
  }

  async function stop() {
    if (child.kill('SIGKILL')) await once(child, 'exit')
  }

  await start()
  return {
    port,
    url: `http://webhooks:s3cret@127.0.0.1:${port}`,
    /** Where it was asked to connect since its last start, in order. */
    tunnels: () => [...readFileSync(log, 'utf8').matchAll(/: CONNECT (\S+) HTTP/g)].map(([, target]) => target),
    freeze: () => child.kill('SIGSTOP'),
    start,
    stop,
    async remove() {
      await stop()
      rmSync(folder, { recursive: true })
    },
  }
}
