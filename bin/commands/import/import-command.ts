import { Command } from 'commander'
import type { Options } from './run-import'

export const importCommand = new Command('import')
  .description('take partners over from another system, with their secrets and keys; the service must be running')
  .argument('<file>', 'CSV or JSON, as docs/switching.md describes')
  .option('--paused', 'pause every new endpoint')
  .option('--without-balances', "leave the file's balances for a later import")
  .option('--last-event-id <id>', "the old system's last event id")
  .option('--resume', 'resume the endpoints that the file does not mark as paused')
  .option('--dry-run', 'stop after the dry run')
  .option('-y, --yes', 'in a terminal, do not ask after the dry run')
  .option('--url <url>', "the service's address (default: from HOST and PORT)")
  .option('--encoding <name>', "the file's encoding, such as windows-1251", 'utf-8')
  .action(async (file: string, options: Options) => (await import('./run-import')).runImport(file, options))
