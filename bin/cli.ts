#!/usr/bin/env node
import { program } from 'commander'
import { StartupError } from '@/lib/system/startup-error'
import { importCommand } from './commands/import/import-command'

// Each command loads its own code, so that none waits for the packages of another.
const loadSettings = async () => (await import('./load-settings')).loadSettings()

program
  .name('whiteboard-webhooks')
  .description('Whiteboard Studio Webhooks. Settings come from the environment or .env.')

program
  .command('start')
  .description('serve the API and the portal, and deliver webhooks')
  .option('--dev', 'rebuild pages as their source changes (in a checkout)')
  .action(async ({ dev = false }: { dev?: boolean }) =>
    (await import('./server/serve')).serve(await loadSettings(), dev),
  )

program
  .command('doctor')
  .description('check the settings, database, clock, disk, mail, proxy and Inngest, changing nothing')
  .action(async () => (await import('./commands/doctor/run-doctor')).runDoctor())

program
  .command('backup')
  .description('write the whole database to a new file; the service may be running')
  .argument('<file>', 'such as webhooks.jsonl.gz')
  .action(async (file: string) => (await import('./commands/back-up')).backUp(await loadSettings(), file))

program
  .command('restore')
  .description('fill an empty database from a backup, given the secret key of its time')
  .argument('<file>')
  .option('--ids-above <id>', 'the highest event id that the original may have used, if you know it')
  .action(async (file: string, { idsAbove }: { idsAbove?: string }) =>
    (await import('./commands/restore')).restore(await loadSettings(), file, idsAbove),
  )

program
  .command('move-to-postgres')
  .description('copy the embedded database in DATA_DIR to the empty database at DATABASE_URL')
  .action(async () => (await import('./commands/move-to-postgres')).moveToPostgres(await loadSettings()))

program
  .command('change-secret-key')
  .description('encrypt stored secrets under NEW_SECRET_KEY, or a newly generated key (stop the service first)')
  .action(async () =>
    (await import('./commands/change-secret-key')).changeSecretKey(
      await loadSettings(),
      process.env.NEW_SECRET_KEY?.trim() || undefined,
    ),
  )

program
  .command('verify-ledger')
  .description("check every partner's books, and name any that are off; the service may be running")
  .action(async () => (await import('./commands/verify-ledger')).verifyLedger(await loadSettings()))

program.addCommand(importCommand)

program
  .command('reset-operator')
  .description(
    "print a one-time link that resets an operator's password and second factor, or adds an admin; the service may be running",
  )
  .action(async () => (await import('./commands/reset-operator')).resetOperator(await loadSettings()))

await program.parseAsync().catch((error: unknown) => {
  // The system's own refusals, such as of a missing file, say all in their message.
  const plain = error instanceof StartupError || (error instanceof Error && 'syscall' in error)
  console.error(plain ? error.message : error)
  process.exit(1)
})
