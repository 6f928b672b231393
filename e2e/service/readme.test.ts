import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startDemo } from '../support/demo'
import { needs } from '../support/needs'
import { runProgram } from '../support/programs'
import { root } from '../support/service'

test("the README's calls, pasted after the demo's export lines, end in a delivered event", async () => {
  needs('curl')
  const { output } = await startDemo()
  const exports = output().match(/^export .*$/gm)!
  const blocks = [...readFileSync(join(root, 'README.md'), 'utf8').matchAll(/```sh\n([^]*?)```/g)]
  const calls = blocks.map(([, code]) => code!).filter((code) => code.includes('curl'))

  const printed = await runProgram(['bash', '-euo', 'pipefail', '-c', [...exports, ...calls].join('\n')])
  const [, id] = /\{"id":(\d+),"type":"lesson.ended"/.exec(printed)!
  expect(printed).toContain(`"event_id":${id}`)
  await expect.poll(output).toMatch(/204 verified +my-school +lesson.ended/)
}, 300_000)
