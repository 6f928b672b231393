import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { TEST_TOOLS } from './install.js'
import { root } from './run.js'

// Tests run with every package installed, so no other would notice.
test('nothing that is built imports a package that a first start leaves out', () => {
  const read = (file: string) => readFileSync(join(root, file), 'utf8')
  const leftOut = Object.keys(JSON.parse(read('package.json')).devDependencies).filter((name) => TEST_TOOLS.test(name))
  const files = ['app', 'bin', 'inngest', 'lib', 'sdk/node/src']
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((file) => /(?<!\.test)\.(tsx?|js)$/.test(file))
    .concat('instrumentation.ts', 'proxy.ts', 'next.config.js', 'postcss.config.js', 'prisma.config.ts')
  const importsOne = new RegExp(String.raw`(from |import\()'(${leftOut.join('|')})[/']`)
  expect(importsOne.test(read('vitest.config.ts'))).toBe(true)
  expect(files.filter((file) => importsOne.test(read(file)))).toEqual([])
})
