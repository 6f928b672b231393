import { actorOf, findSignIn, placeOf } from '@/lib/people/accounts/find-sign-in'
import type { Caller } from '@/lib/partners/record-audit'
import { PARTNER_HEADER } from '@/lib/contract/limits'
import type { Operation } from '@/lib/contract/operation'
import type { Role } from '@/lib/contract/permissions'
import { Problem } from '@/lib/contract/problem'
import { findCallerByApiKey } from '@/lib/partners/api-keys'
import { findPlatformActor } from '@/lib/partners/platform-keys'
import { requireReceiverId } from '@/lib/partners/platform-receiver'
import { publicIdOf } from '@/lib/partners/public-id'
import { runtime } from '@/lib/system/runtime'
import type { ApiRequest } from './exchange'

type Headers = Pick<ApiRequest, 'header'>
type Method = Operation['method']

const unauthorized = (what: string) => new Problem('unauthorized', `Send ${what} as "Authorization: Bearer <key>".`)

const bearerKey = (request: Headers) => /^bearer\s+(\S+)$/i.exec(request.header('authorization')?.trim() ?? '')?.[1]

/** A browser names the page that made a write. Anything else that sends our cookie has been given it. */
export function refuseForeignOrigin(request: Headers) {
  const origin = request.header('origin')
  const host = request.header('host')
  if (!origin || [runtime().settings.publicUrl, `https://${host}`, `http://${host}`].includes(origin)) return
  throw new Problem('foreign_origin', 'A write with a cookie must come from the portal itself.')
}

async function signInOf(request: Headers, method: Method) {
  const cookies = request.header('cookie')
  const signIn = cookies ? await findSignIn(cookies) : null
  if (signIn && method !== 'get') refuseForeignOrigin(request)
  return signIn
}

/** An operator who must add a second factor is told so, and not that the cookie is no good. */
async function workingSignInOf(request: Headers, method: Method) {
  const signIn = await signInOf(request, method)
  if (signIn?.lacksSecondFactor)
    throw new Problem('second_factor_required', 'Operators must have a second factor. Add one first.')
  return signIn
}

export async function identifyPerson(request: Headers, method: Method) {
  const signIn = await signInOf(request, method)
  if (!signIn) throw new Problem('unauthorized', 'Sign in first.')
  return { signIn, role: signIn.accountId ? ('account' as const) : ('visitor' as const) }
}

/** A platform key acts for the partner that the request names. A partner's own key may name no other. */
async function findCallerByKey(key: string, named: string | undefined): Promise<{ caller: Caller; role: Role } | null> {
  const actor = named ? await findPlatformActor(key) : null
  if (named && actor) return { caller: { partnerId: await requireReceiverId(named), actor }, role: 'platform' }
  const found = await findCallerByApiKey(key)
  if (found && named && named !== publicIdOf(found.caller.partnerId)) {
    throw new Problem('forbidden', 'Only a platform key may name another partner in X-Whiteboard-Partner.')
  }
  return found
}

export async function identifyPartner(request: Headers, method: Method) {
  const key = bearerKey(request)
  const shown = request.header(PARTNER_HEADER)
  const refusal = () => unauthorized("a partner's API key (wbk_…), or with X-Whiteboard-Partner a platform key,")
  if (key) {
    const found = await findCallerByKey(key, shown)
    if (!found) throw refusal()
    return { ...found, partnerId: found.caller.partnerId, signIn: null }
  }
  const signIn = await workingSignInOf(request, method)
  const place = signIn && placeOf(signIn, shown)
  if (signIn && shown && !place) {
    throw new Problem('partner_changed', 'This sign-in no longer has that partner open. Reload this page.')
  }
  if (!signIn || !place) throw refusal()
  const caller: Caller = { partnerId: place.partnerId, actor: actorOf(signIn, place.role) }
  return { caller, ...place, signIn }
}

export async function identifyPlatform(request: Headers, method: Method) {
  const key = bearerKey(request)
  const actor = key ? await findPlatformActor(key) : null
  if (actor) return { actor, role: 'platform' as const, signIn: null }
  const signIn = key ? null : await workingSignInOf(request, method)
  const role = signIn?.operatorRole
  if (!signIn || !role) throw unauthorized('the platform key')
  return { actor: actorOf(signIn, role), role, signIn }
}
