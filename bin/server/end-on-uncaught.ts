import { runtime } from '@/lib/system/runtime'

/**
 * Next prints an uncaught exception and carries on, with whatever it broke. Ending is safe, since all that is owed is
 * in the database, and a supervisor starts a sound process.
 */
export function endOnUncaught() {
  const { log } = runtime()
  process.prependListener('uncaughtException', (error) => {
    log.error({ err: error }, 'uncaught exception')
    process.exit(1)
  })
  // React leaves rejections unhandled as it abandons a render, which a visitor can bring about.
  process.on('unhandledRejection', (error) => log.error({ err: error }, 'unhandled rejection'))
}
