import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { compressStatic } from './compress-static.js'
import { root, run } from './run.js'
import { unlessDone } from './step.js'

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
    // The bundles' parts are named by their contents, so old ones would pile up.
    const dist = join(root, 'dist')
    for (const name of readdirSync(dist)) if (name.endsWith('.js')) rmSync(join(dist, name))
    const { build, stop } = await import('esbuild')
    await build({
      absWorkingDir: root,
      entryPoints: { cli: 'bin/cli.ts', sender: 'bin/sender.ts', demo: 'bin/demo/run-demo.ts' },
      outdir: 'dist',
      bundle: true,
      // In one file, every package would load at the start, even those behind an `import()`.
      splitting: true,
      packages: 'external',
      platform: 'node',
      format: 'esm',
      target: 'node20',
    })
    // Its process would otherwise last as long as the service.
    await stop()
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
    return compressStatic()
  })
}
