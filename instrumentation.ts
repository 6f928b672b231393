import { hasRuntime } from './lib/system/runtime'

/** Next calls this once, before it serves. */
export async function register() {
  if (process.env.NEXT_RUNTIME !== 'nodejs') return
  // Under our own server the service is there already, and a second copy of its code need not be loaded.
  if (hasRuntime()) return
  const { serveInNext } = await import('./bin/server/serve-in-next')
  await serveInNext()
}
