import { cpus } from 'node:os'
import { benchAttempts } from './attempts'
import { benchBackup } from './backup'
import { benchFlow } from './flow'
import { benchHosts } from './hosts'
import { benchImport } from './import'
import { benchKits } from './kits/bench-kits'
import { benchLatency } from './latency'
import { benchLessons } from './lessons'
import { benchMemory } from './memory'
import { benchMissed } from './missed'
import { benchNeighbours } from './neighbours'
import { benchOrder } from './order'
import { benchPortal } from './portal'
import { benchRelay } from './relay'
import { benchCrowd } from './presence/crowd'
import { benchHeartbeats } from './presence/heartbeats'
import { benchRush } from './presence/rush'
import { benchScale } from './scale'
import { benchSearch } from './search'
import { benchSingles } from './singles'
import { benchStatements } from './statements'
import { benchThroughput } from './throughput'
import { benchValidation } from './validation'

const benchmarks: Record<string, () => Promise<unknown>> = {
  relay: benchRelay,
  throughput: benchThroughput,
  attempts: benchAttempts,
  singles: benchSingles,
  latency: benchLatency,
  hosts: benchHosts,
  flow: benchFlow,
  order: benchOrder,
  neighbours: benchNeighbours,
  scale: benchScale,
  memory: benchMemory,
  lessons: benchLessons,
  heartbeats: benchHeartbeats,
  rush: benchRush,
  crowd: benchCrowd,
  import: benchImport,
  validation: benchValidation,
  statements: benchStatements,
  search: benchSearch,
  missed: benchMissed,
  backup: benchBackup,
  portal: benchPortal,
  kits: benchKits,
}

const asked = process.argv.slice(2)
if (asked.some((name) => !(name in benchmarks))) {
  console.error(`Usage: npm run bench -- [${Object.keys(benchmarks).join('] [')}]`)
  process.exit(2)
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`)
for (const name of asked.length ? asked : Object.keys(benchmarks)) {
  console.log(`\n${name}`)
  await benchmarks[name]!()
}
