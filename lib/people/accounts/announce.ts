import type { Actor } from '@/lib/partners/record-audit'
import { queueNotice } from '@/lib/people/mail/mail-queue'
import { mailEnabled } from '@/lib/people/mail/send-mail'
import type { Transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'
import { sharedRateLimit } from '@/lib/system/rate-limit'
import { runtime } from '@/lib/system/runtime'
import { recordForAccount } from './account-audit'
import { noticeLetter, type Noticed } from './notices'

/** An unproved account may bear a stranger's address, and must not be a way to flood it. */
const unproved = sharedRateLimit({ name: 'notices to unproved', times: 5, seconds: 24 * 3600, detail: '' })

/** Audits what has happened to an account's password or second factor, and mails its owner, in case it was not they. */
export async function announce(tx: Transaction, account: Account, action: Noticed, actor?: Actor) {
  await recordForAccount(tx, account, action, actor)
  if (!mailEnabled() || !(account.proved || (await unproved.allows(account.email)))) return
  const letter = noticeLetter(account, action, new Date(), runtime().settings.publicUrl)
  await queueNotice(tx, { accountId: account.id, recipient: account.email, ...letter })
}
