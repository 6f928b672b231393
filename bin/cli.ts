#!/usr/bin/env node
import { program } from 'commander'
import { StartupError } from '@/lib/system/startup-error'
import { loadSettings } from './load-settings'
import { serve } from './server/serve'

program
  .name('whiteboard-webhooks')
  .description('Whiteboard Studio Webhooks. Settings come from the environment or .env.')

program
  .command('start')
  .description('serve the API and the portal, and deliver webhooks')
  .option('--dev', 'rebuild pages as their source changes (in a checkout)')
  .action(({ dev = false }: { dev?: boolean }) => serve(loadSettings(), dev))

await program.parseAsync().catch((error: unknown) => {
  console.error(error instanceof StartupError ? error.message : error)
  process.exit(1)
})
