import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import pg from 'pg'
import { expect, onTestFinished, test } from 'vitest'
import { findCallerByApiKey } from '@/lib/partners/api-keys'
import { describeAccount } from '@/lib/people/accounts/describe-account'
import { findSignInById } from '@/lib/people/accounts/find-sign-in'
import { redeemLink } from '@/lib/people/accounts/redeem-link'
import { db } from '@/lib/system/database'
import { migrate, migrationNames } from '@/lib/system/migrate'
import { hashToken } from '@/lib/system/tokens'
import { createDatabase } from '../support/postgres'
import { startRuntime } from '../support/runtime'
import { root } from '../support/service'
import { PASSWORD } from '../support/sign-in'

const fixture = (ending: string) => readFileSync(join(root, 'e2e/system/stored-data', `0004_inngest.${ending}`), 'utf8')

/** Not by a restore, which ends every sign-in and link. */
async function storeReleasedRows(pool: pg.Pool) {
  const parts = fixture('jsonl')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
  for (const name of ['partners', 'accounts', 'api_keys', 'sign_ins', 'one_time_links']) {
    const { columns, rows } = parts.find(({ table }) => table === name)
    const places = columns.map((_, index) => `$${index + 1}`)
    for (const row of rows) await pool.query(`INSERT INTO ${name} (${columns}) VALUES (${places})`, row)
  }
  await pool.query(`
    UPDATE sign_ins SET expires_at = now() + interval '1 hour';
    UPDATE one_time_links SET expires_at = now() + interval '1 hour', hash = '${hashToken('invitation')}';
    INSERT INTO one_time_links (id, hash, kind, partner_id, expires_at)
    VALUES ('portal', '${hashToken('portal')}', 'portal', 'school-2', now() + interval '1 hour')`)
}

test('after the upgrade every account, sign-in, key and link can do what it could', async () => {
  const url = await createDatabase()
  const before = new pg.Pool({ connectionString: url })
  onTestFinished(() => before.end())
  await migrate(root, before, migrationNames(root).slice(0, 4))
  await storeReleasedRows(before)
  onTestFinished((await startRuntime({ env: { DATABASE_URL: url } })).close)

  for (const token of ['invitation', 'portal']) await redeemLink({ token, password: PASSWORD, locale: 'en' })
  const people = []
  for (const { id } of await db().signIn.findMany()) {
    const { email, operator_role, partner } = await describeAccount((await findSignInById(id))!)
    people.push(`${email ?? 'a link'}: ${operator_role ?? `${partner!.role} of ${partner!.id}`}`)
  }
  expect(people.sort()).toEqual([
    'a link: developer of school-1',
    'a link: developer of school-2',
    'dev@school.test: owner of school-1',
    'invited@school.test: owner of school-2',
    'operator@studio.test: admin',
  ])
  expect(await db().account.findMany({ where: { proved: false } })).toMatchObject([{ email: 'invited@school.test' }])
  expect(await findCallerByApiKey(JSON.parse(fixture('json')).key)).toMatchObject({ role: 'developer' })
})
