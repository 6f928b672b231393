import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { root } from '../support/service'

const read = (file: string) => readFileSync(join(root, file), 'utf8')

// No test builds the image, and a file that .dockerignore holds back fails that build.
test("Docker's build is given all that Next loads from the root, and all that the package ships", () => {
  const admitted = read('.dockerignore').match(/(?<=^!).+/gm)!
  const hosts = /hosts = \[(.+)\]/.exec(read('bin/launcher/build.js'))![1]!.match(/[\w.]+/g)!
  const shipped = (JSON.parse(read('package.json')).files as string[]).map((path) => path.split('/')[0]!)
  const isBuilt = (name: string) => /^!?(\.next|dist)$/.test(name)
  const isAdmitted = (name: string) => admitted.includes(name.replace(/^\w+(?=\.config\.js$)/, '*'))
  expect([...hosts, ...shipped].filter((name) => !isBuilt(name) && !isAdmitted(name))).toEqual([])
})

test('the package has the changelog, where the page on upgrades sends the operator', () => {
  expect(JSON.parse(read('package.json')).files).toContain('CHANGELOG.md')
})
