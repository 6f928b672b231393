#!/usr/bin/env node
import { program } from 'commander'
import { StartupError } from '@/lib/system/startup-error'
import { backUp } from './commands/back-up'
import { changeSecretKey } from './commands/change-secret-key'
import { runDoctor } from './commands/doctor/run-doctor'
import { importCommand } from './commands/import/import-command'
import { moveToPostgres } from './commands/move-to-postgres'
import { resetOperatorCommand } from './commands/reset-operator'
import { restore } from './commands/restore'
import { verifyLedger } from './commands/verify-ledger'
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

program
  .command('doctor')
  .description('check the settings, database, clock, disk, mail, proxy and Inngest, changing nothing')
  .action(runDoctor)

program
  .command('backup')
  .description('write the whole database to a new file; the service may be running')
  .argument('<file>', 'such as webhooks.jsonl.gz')
  .action((file: string) => backUp(loadSettings(), file))

program
  .command('restore')
  .description('fill an empty database from a backup, given the secret key of its time')
  .argument('<file>')
  .option('--ids-above <id>', 'the highest event id that the original may have used, if you know it')
  .action((file: string, { idsAbove }: { idsAbove?: string }) => restore(loadSettings(), file, idsAbove))

program
  .command('move-to-postgres')
  .description('copy the embedded database in DATA_DIR to the empty database at DATABASE_URL')
  .action(() => moveToPostgres(loadSettings()))

program
  .command('change-secret-key')
  .description('encrypt stored secrets under NEW_SECRET_KEY, or a newly generated key (stop the service first)')
  .action(() => changeSecretKey(loadSettings(), process.env.NEW_SECRET_KEY?.trim() || undefined))

program
  .command('verify-ledger')
  .description("check every partner's books, and name any that are off; the service may be running")
  .action(() => verifyLedger(loadSettings()))

program.addCommand(importCommand)
program.addCommand(resetOperatorCommand)

await program.parseAsync().catch((error: unknown) => {
  // The system's own refusals, such as of a missing file, say all in their message.
  const plain = error instanceof StartupError || (error instanceof Error && 'syscall' in error)
  console.error(plain ? error.message : error)
  process.exit(1)
})
