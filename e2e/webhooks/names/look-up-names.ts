// Run by names.test.ts in a network of its own. It prints what the system's look-ups came to.
import { lookup } from 'node:dns/promises'
import { readFileSync, writeFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { hash } from '@node-rs/argon2'
import { isOwnLookUpFault, type NetworkError } from '@/lib/webhooks/egress/own-faults'
import { createLookUpQueue } from '@/lib/webhooks/egress/queue-look-ups'
import { createResolver } from '@/lib/webhooks/egress/resolve-name'
import { splitUrl } from '@/lib/webhooks/egress/split-url'
import { waitFor } from '../../support/wait'
import { startNameServer } from './start-name-server'

const { state, stop } = await startNameServer()
const queue = createLookUpQueue()
let resolve = createResolver(queue.lookUp)
const forget = () => (resolve = createResolver(queue.lookUp))
const ask = (name: string, patienceMs = 25_000) =>
  resolve(splitUrl(`https://${name}/`).host, Date.now() + patienceMs).then(
    String,
    (error: NetworkError) => `${error.code}, ${isOwnLookUpFault(error) ? 'ours' : 'theirs'}`,
  )
const children = () => readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').split(' ').filter(Boolean)
const seen: Record<string, unknown> = {}

for (const name of ['crm', 'crm.', 'listed.test', 'missing.test', 'broken.test', 'mute6.test'])
  seen[name] = await ask(name)
const questions = state.asked.length
await ask('mute6.test')
seen.askedAgain = state.asked.slice(questions).includes('mute6.test')
seen.silentName = await ask('hangs.test', 1500)

for (const outage of ['failing', 'refusing', 'silent'] as const) {
  state.outage = outage
  forget()
  seen[outage] = await ask('ok.school.test', outage === 'silent' ? 500 : undefined)
}
state.outage = undefined
forget()

const cutShort = ask('hangs.killed.test')
await waitFor('the question', () => state.asked.includes('hangs.killed.test'))
const [lookUpProcess] = children().filter((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('look-ups'))
process.kill(Number(lookUpProcess), 'SIGKILL')
seen.killed = [await cutShort, await ask('ok0.school.test')]

// More than one process has threads for. The system would wait 30 s for each.
let ended = 0
for (let n = 0; n < 70; n++) void ask(`hangs.${n}.test`).then(() => ended++)
await waitFor(
  'the hanging questions',
  () => new Set(state.asked.filter((name) => /^hangs\.\d+\.test$/.test(name))).size === 70,
)
const [other] = await Promise.all([
  ask('ok1.school.test'),
  lookup('listed.test'),
  hash('password'),
  readFile('/etc/hosts'),
])
seen.besideHanging = { other, ended }

writeFileSync('/etc/nsswitch.conf', 'hosts: dns files\n')
queue.close()
forget()
seen.dnsFirst = await ask('listed.test')
await stop()
seen.stopped = await ask('ok2.school.test')
queue.close()
console.log(JSON.stringify(seen))
process.exit()
