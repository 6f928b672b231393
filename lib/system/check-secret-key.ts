import type { Cipher } from './cipher'
import type { PrismaClient } from './generated/client'
import { StartupError } from './startup-error'

/** The system value that holds a known text, encrypted. */
export const KEY_CHECK = 'key_check'

/** Under another key every delivery would fail, so that must stop the start. */
export async function checkSecretKey(db: PrismaClient, cipher: Cipher) {
  await db.systemValue.createMany({ data: { name: KEY_CHECK, value: cipher.encrypt(KEY_CHECK) }, skipDuplicates: true })
  const { value } = await db.systemValue.findUniqueOrThrow({ where: { name: KEY_CHECK } })
  try {
    cipher.decrypt(value)
  } catch {
    throw new StartupError('SECRET_KEY is not the key that this database was written under. Set that key.')
  }
}
