import { execFileSync } from 'node:child_process'
import { chownSync, cpSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { startPgBouncer } from '../support/pgbouncer'
import { query, postgresProgram, startPostgres } from '../support/postgres'
import { runProgram } from '../support/programs'
import { newPlace, refusal, scratchFolder, succeed } from '../support/run-command'
import { SECRET_KEY, startService, type Env, type Service } from '../support/service'
import { waitFor } from '../support/wait'

const MILLION = 1_000_000

async function start(env: Env) {
  const service = await startService({ env })
  onTestFinished(service.remove)
  return service
}

/** Publishes this many events, once the database is there, and returns the first id and the last. */
async function publish(service: Service, count = 1) {
  const events = await waitFor('a publish', async () => (await service.addPartner('school')).publishMany(count))
  return { first: events[0]!.id, last: events.at(-1)!.id }
}

function expectBetween(id: number, low: number, high: number) {
  expect(id).toBeGreaterThan(low)
  expect(id).toBeLessThan(high)
}

/** The folder of a standby that gets no more of the log. */
function copyAsReplica({ url, folder }: { url: string; folder: string }) {
  const replica = scratchFolder()
  const { uid, gid } = statSync(folder)
  chownSync(replica, uid, gid)
  const flags = ['--checkpoint=fast', '--no-sync', '--dbname', url, '--pgdata', replica]
  execFileSync(postgresProgram('pg_basebackup'), flags, { uid, gid, cwd: replica })
  writeFileSync(join(replica, 'standby.signal'), '')
  return replica
}

test('the embedded database counts from 1, skips a little after a kill, and a million more in a copy', async () => {
  const original = await start(await newPlace('embedded'))
  expect(await publish(original, 3)).toEqual({ first: 1, last: 3 })
  await original.stop('SIGKILL')
  const copy = { ...original.env, DATA_DIR: scratchFolder() }
  cpSync(original.env.DATA_DIR!, copy.DATA_DIR, { recursive: true, preserveTimestamps: true })

  const again = await start(original.env)
  const lost = await publish(again, 1000)
  expectBetween(lost.first, 3, 100_000)
  await again.stop()
  expectBetween((await publish(await start(copy))).first, lost.last + MILLION - 100_000, 2 * MILLION)
})

describe('on a server', () => {
  test('restore skips a million, or above a figure; large ids are warned of, and grow on', async () => {
    const original = await start(await newPlace('postgres'))
    await publish(original)
    const file = join(scratchFolder(), 'backup.gz')
    await succeed(['backup', file], original.env)
    expect(await publish(original, 1000)).toEqual({ first: 2, last: 1001 })

    const plain = { ...(await newPlace('postgres')), SECRET_KEY }
    for (const figure of ['-5', '1e9', '12,5', '9007199254740992']) {
      expect(await refusal(['restore', file, `--ids-above=${figure}`], plain)).toContain('a whole number')
    }
    const [, said] = /ids lie above (\d+)/.exec(await succeed(['restore', file], plain))!
    expectBetween(Number(said), MILLION, 2 * MILLION)
    expectBetween((await publish(await start(plain))).first, Number(said), 2 * MILLION)

    const raised = { ...(await newPlace('postgres')), SECRET_KEY }
    await succeed(['restore', file, '--ids-above', ' 1 500 000 000'], raised)
    const service = await start(raised)
    const { first } = await publish(service)
    expectBetween(first, 1500 * MILLION, 1501 * MILLION)
    await expect.poll(service.output).toContain('over half way to the end of 32 bits')
    const headers = { authorization: `Bearer ${service.env.PLATFORM_API_KEY}` }
    const metrics = await (await fetch(`${service.url}/api/metrics`, { headers })).text()
    expect(metrics).toContain(`webhooks_last_event_id ${first}\n`)
    expect(await service.platform.get('/platform/overview')).toMatchObject({ event_id_warning: 'near' })
  })

  test("pg_dump's copy takes the database's place under a running service, behind PgBouncer", async () => {
    const { url: pooled, direct: url, stop } = await startPgBouncer()
    onTestFinished(stop)
    const service = await start({ DATABASE_URL: pooled })
    await publish(service)
    const file = join(scratchFolder(), 'dump')
    await runProgram([postgresProgram('pg_dump'), '--format=custom', '--file', file, url])
    // Another instance draws these, so that only the database can tell.
    const other = await start({ DATABASE_URL: url })
    const lost = await publish(other, 1000)
    await other.stop()

    service.child.kill('SIGSTOP')
    const others = 'FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()'
    await query(url, `SELECT pg_terminate_backend(pid, 20000) ${others}`)
    await query(url, 'DROP SCHEMA public CASCADE; CREATE SCHEMA public')
    await runProgram([postgresProgram('pg_restore'), '--single-transaction', '--dbname', url, file])
    service.child.kill('SIGCONT')
    expectBetween((await publish(service)).first, Math.max(lost.last, MILLION), 2 * MILLION)
  })

  test('a replica that lags is promoted under a running service; a mere crash skips no million', async () => {
    const primary = await startPostgres({ fsync: false })
    onTestFinished(primary.remove)
    const service = await start({ DATABASE_URL: primary.url })
    await publish(service)
    await primary.crash()
    await primary.start()
    expectBetween((await publish(service)).first, 1, 100_000)

    const replica = copyAsReplica(primary)
    const other = await start({ DATABASE_URL: primary.url })
    const lost = await publish(other, 1000)
    await other.stop()
    await primary.crash()
    // The replica takes the primary's address, as in a failover.
    rmSync(primary.folder, { recursive: true })
    renameSync(replica, primary.folder)
    await primary.start()
    expect(await query(primary.url, 'SELECT pg_promote() AS done')).toEqual([{ done: true }])
    expectBetween((await publish(service)).first, Math.max(lost.last, MILLION), 2 * MILLION)
  })
})
