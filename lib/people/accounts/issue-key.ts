import { createApiKey } from '@/lib/partners/api-keys'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { createPlatformKey } from '@/lib/partners/platform-keys'
import { withPlatformLock } from '@/lib/partners/platform-receiver'
import type { Actor, Caller } from '@/lib/partners/record-audit'
import type { SignIn } from './find-sign-in'
import { confirmPermission } from './permissions'

// A key outlasts its maker's role, so one that was made just after their removal would be in nobody's list.

export const issueApiKey = (caller: Caller, maker: SignIn | null, asked: Parameters<typeof createApiKey>[1]) =>
  withPartnerLock(caller.partnerId, async () => {
    await confirmPermission(maker, 'keys.manage', caller.partnerId)
    return createApiKey(caller, asked)
  })

export const issuePlatformKey = (actor: Actor, maker: SignIn | null, asked: Parameters<typeof createPlatformKey>[1]) =>
  withPlatformLock(async () => {
    await confirmPermission(maker, 'platform.manage')
    return createPlatformKey(actor, asked)
  })
