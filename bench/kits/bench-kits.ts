import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { rootCertificates } from 'node:tls'
import { testAuthority } from '@/e2e/support/certificates'
import { runProgram } from '@/e2e/support/programs'
import { root, temporaryFolder } from '@/e2e/support/service'
import { report, whole } from '../figures'
import { timed } from '../in-parallel'
import { eventFor, withRig, type Rig } from '../start-rig'
import { describeWork } from './describe-work'
import { startTlsProxy } from './start-tls-proxy'

const EVENTS = 4000

const KITS = {
  Node: [process.execPath, '--import', import.meta.resolve('tsx'), join(import.meta.dirname, 'time-kit.ts')],
  Python: ['python3', '-B', join(import.meta.dirname, 'time-kit.py')],
  PHP: ['php', join(import.meta.dirname, 'time-kit.php')],
}

const CASES = {
  small: 'verifies 300 bytes',
  large: 'verifies 16 KiB',
  calls: 'makes a small call',
  feed: 'reads an event of the feed',
  cursor: 'reads one with a cursor file',
  deliveries: 'reads a delivery',
}

/** The least time of three runs, since the machine's other work only ever adds to it. */
async function best(work: () => Promise<unknown>) {
  return Math.min(await timed(work), await timed(work), await timed(work))
}

function compare(figure: string, micros: number, plainMicros: number, plain: string, aim: number) {
  const show = (time: number) => (time < 1000 ? `${time.toFixed(1)} µs` : `${(time / 1000).toFixed(1)} ms`)
  const ratio = micros / plainMicros
  report(`${figure} in ${show(micros)}: ${ratio.toFixed(2)} times ${plain}`, `${aim} times`, ratio <= aim)
}

/** The calls of a busy platform, all at once, against the same events in full batches. */
async function timePublishing({ platform, publishBatches }: Rig, partnerId: string) {
  const publishAll = () =>
    Promise.all(Array.from({ length: EVENTS }, (_, number) => platform.publish(eventFor(partnerId, number))))
  const [calls, batches] = [await best(publishAll), await best(() => publishBatches([partnerId], EVENTS, 1000))]
  compare("Node's publish takes an event", (calls * 1000) / EVENTS, (batches * 1000) / EVENTS, 'full batches', 1.5)
}

async function timeKits(rig: Rig, cwd: string) {
  const [partner] = await rig.addPartners(1)
  await rig.publishBatches([partner!.id], EVENTS)
  await rig.sink.take(EVENTS)

  // Reading the public authorities is part of what a connection costs.
  const authorities = join(cwd, 'authorities.pem')
  const { caPem, caFile } = await testAuthority()
  writeFileSync(authorities, [...rootCertificates, caPem].join('\n'))
  writeFileSync(join(cwd, 'work.json'), JSON.stringify(describeWork()))
  const proxy = await startTlsProxy(rig.service.url)
  const env = {
    WB_API_URL: proxy.url,
    WB_API_KEY: partner!.key,
    SSL_CERT_FILE: authorities,
    NODE_EXTRA_CA_CERTS: caFile,
    PYTHONPATH: join(root, 'sdk/python'),
  }

  try {
    for (const [language, command] of Object.entries(KITS)) {
      const lines = (await runProgram(command, { cwd, env })).split('\n').map((line) => line.split(' '))
      for (const [name, does] of Object.entries(CASES)) {
        const rounds = lines.filter((line) => line[0] === name)
        if (!rounds.length) continue
        if (new Set(rounds.map((line) => line[2])).size > 1) throw new Error(`${language} did unequal work: ${name}`)
        const micros = (side: string) =>
          Math.min(...rounds.filter((line) => line[1] === side).map(([, , count, ms]) => (1000 * +ms!) / +count!))
        compare(`${language} ${does}`, micros('kit'), micros('plain'), 'plain code', 2)
      }
      const { calls, connections } = proxy.takeCounts()
      console.log(`      ${language} made ${whole(calls)} calls on ${whole(connections)} connections`)
    }
  } finally {
    proxy.stop()
  }
}

async function timeCommands({ service }: Rig, cwd: string) {
  const node = (...args: string[]) => [process.execPath, ...args]
  const env = { ...service.env, PORT: new URL(service.url).port }
  const micros = async (command: string[]) => 1000 * (await best(() => runProgram(command, { cwd, env })))
  const empty = await micros(node('-e', ''))
  const commands: [name: string, command: string[], aim: number][] = [
    ['whiteboard --help', node('package/dist/cli/main.js', '--help'), 3],
    ['whiteboard-webhooks --help', node(join(root, 'dist/cli.js'), '--help'), 3],
    ['npm run cli -- --help', ['npm', '--prefix', root, 'run', 'cli', '--', '--help'], 10],
    ['whiteboard-webhooks doctor', node(join(root, 'dist/cli.js'), 'doctor'), 15],
  ]
  for (const [name, command, aim] of commands)
    compare(`${name} ends`, await micros(command), empty, 'an empty Node', aim)
}

/** The three kits and the commands, as users call them. */
export const benchKits = () =>
  withRig('postgres', async (rig) => {
    const folder = temporaryFolder()
    try {
      await runProgram(['tar', '--extract', '--file', join(root, 'dist/sdk/whiteboard-studio-partner.tgz')], {
        cwd: folder,
      })
      await timeKits(rig, folder)
      await timePublishing(rig, (await rig.service.addPartner()).id)
      await timeCommands(rig, folder)
    } finally {
      rmSync(folder, { recursive: true })
    }
  })
