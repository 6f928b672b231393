import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { root, run } from './run.js'
import { unlessDone } from './step.js'

/** @param {boolean} justInstalled Whether npm's own install is what runs this. */
export const install = (justInstalled) =>
  unlessDone({ stamp: 'node_modules/.install-stamp', inputs: ['package-lock.json'] }, () => {
    // That install may have left out the build tools.
    if (justInstalled && existsSync(join(root, 'node_modules/esbuild'))) return
    // npm unpacks the dependencies of such an install into this very folder meanwhile, and then deletes it.
    if (justInstalled && process.env.npm_config_global === 'true') {
      console.error('npm cannot build a global install. Leave out --global, or install the tarball from `npm pack`.')
      process.exit(1)
    }
    const npm = process.env.npm_execpath
    if (!npm) throw new Error('Run this through npm, as in `npm start`.')
    console.error('Installing packages…')
    const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--dry-run=false']
    run([npm, 'ci', ...flags], { quiet: true })
  })

/** The database client, the SDK archives and the bundles in dist/. */
export async function buildCommands() {
  await unlessDone({ stamp: 'lib/system/generated/.stamp', inputs: ['package-lock.json', 'prisma/schema'] }, () =>
    // Prisma would download its schema engine, which `generate` never runs. Any existing file stands in for it.
    run(['node_modules/prisma/build/index.js', 'generate'], {
      quiet: true,
      env: { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath },
    }),
  )
  await unlessDone({ stamp: 'dist/sdk/.stamp', inputs: ['bin/build-sdks.js', 'sdk'] }, () =>
    run(['bin/build-sdks.js'], { quiet: true }),
  )
  const inputs = ['package-lock.json', 'app/api', 'bin', 'inngest', 'lib', 'prisma/schema']
  await unlessDone({ stamp: 'dist/.stamp', inputs }, async () => {
    const { build } = await import('esbuild')
    await build({
      absWorkingDir: root,
      entryPoints: { cli: 'bin/cli.ts', demo: 'bin/demo/run-demo.ts' },
      outdir: 'dist',
      bundle: true,
      packages: 'external',
      platform: 'node',
      format: 'esm',
      target: 'node20',
    })
  })
}

export function buildApp() {
  const hosts = ['next.config.js', 'instrumentation.ts', 'proxy.ts', 'bin']
  const inputs = ['package-lock.json', ...hosts, 'app', 'inngest', 'lib', 'prisma/schema', 'sdk/node/src']
  return unlessDone({ stamp: '.next/.stamp', inputs }, () => {
    console.error('Building the portal…')
    // Most installations build once, and would only pay for writing Next's cache.
    const env = { NODE_ENV: 'production', FIRST_BUILD: existsSync(join(root, '.next')) ? '' : '1' }
    run(['node_modules/next/dist/bin/next', 'build'], { quiet: true, env })
  })
}
