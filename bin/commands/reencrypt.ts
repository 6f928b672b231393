import type pg from 'pg'
import { KEY_CHECK } from '@/lib/system/guard-secret-key'
import { createCipher } from '@/lib/system/cipher'

/** Everything that is stored under SECRET_KEY. A test of the stored-data fixture fails if something is missing here. */
const ENCRYPTED = [
  { table: 'endpoints', column: 'secret' },
  { table: 'endpoints', column: 'previous_secret' },
  { table: 'endpoints', column: 'credentials' },
  { table: 'stored_answers', column: 'exchange' },
  { table: 'second_factors', column: 'secret' },
  { table: 'sign_ins', column: 'pending_secret' },
  { table: 'mails', column: 'text', where: 'link_id IS NOT NULL' },
  { table: 'system_values', column: 'value', where: `name = '${KEY_CHECK}'` },
]

/** Runs in the caller's transaction, so the database is wholly under one key or the other. */
export async function reencrypt(client: pg.ClientBase, oldKey: string, newKey: string) {
  const [from, to] = [createCipher(oldKey), createCipher(newKey)]
  for (const { table, column, where = `${column} IS NOT NULL` } of ENCRYPTED) {
    await client.query(`DECLARE reading CURSOR FOR SELECT ctid, ${column} FROM ${table} WHERE ${where} FOR UPDATE`)
    for (;;) {
      const { rows } = await client.query<[string, string]>({ text: 'FETCH 200 FROM reading', rowMode: 'array' })
      if (!rows.length) break
      await client.query(
        `UPDATE ${table} SET ${column} = new.value FROM unnest($1::tid[], $2::text[]) new (place, value) WHERE ctid = place`,
        [rows.map(([place]) => place), rows.map(([, value]) => to.encrypt(from.decrypt(value)))],
      )
    }
    await client.query('CLOSE reading')
  }
}
