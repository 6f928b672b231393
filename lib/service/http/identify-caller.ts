import { timingSafeEqual } from 'node:crypto'
import { findSignIn, type SignIn } from '@/lib/people/accounts/find-sign-in'
import type { Actor, Caller } from '@/lib/partners/record-audit'
import { PARTNER_HEADER } from '@/lib/contract/limits'
import type { Operation } from '@/lib/contract/operation'
import { Problem } from '@/lib/contract/problem'
import { findCallerByApiKey } from '@/lib/partners/api-keys'
import { publicIdOf } from '@/lib/partners/public-id'
import { runtime } from '@/lib/system/runtime'
import { hashToken } from '@/lib/system/tokens'
import type { ApiRequest } from './exchange'

type Headers = Pick<ApiRequest, 'header'>
type Method = Operation['method']

const unauthorized = (what: string) => new Problem('unauthorized', `Send ${what} as "Authorization: Bearer <key>".`)

const bearerKey = (request: Headers) => /^bearer\s+(\S+)$/i.exec(request.header('authorization')?.trim() ?? '')?.[1]

const actorOf = ({ kind, email }: SignIn): Actor => ({ kind, name: email ?? '' })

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

export async function identifyPerson(request: Headers, method: Method) {
  const signIn = await signInOf(request, method)
  if (!signIn) throw new Problem('unauthorized', 'Sign in first.')
  return { signIn }
}

export async function identifyPartner(request: Headers, method: Method) {
  const key = bearerKey(request)
  const refusal = () => unauthorized("a partner's API key (wbk_…)")
  if (key) {
    const caller = await findCallerByApiKey(key)
    if (!caller) throw refusal()
    return { caller, partnerId: caller.partnerId, signIn: null }
  }
  const signIn = await signInOf(request, method)
  const shown = request.header(PARTNER_HEADER)
  if (signIn && shown && shown !== (signIn.partnerId && publicIdOf(signIn.partnerId))) {
    throw new Problem('partner_changed', 'Another tab has opened another partner. Reload this page.')
  }
  if (!signIn?.partnerId) throw refusal()
  const caller: Caller = { partnerId: signIn.partnerId, actor: actorOf(signIn) }
  return { caller, partnerId: caller.partnerId, signIn }
}

const digest = (key: string) => Buffer.from(hashToken(key))

export async function identifyPlatform(request: Headers, method: Method) {
  const key = bearerKey(request)
  if (key && timingSafeEqual(digest(key), digest(runtime().settings.platformApiKey))) {
    return { actor: { kind: 'platform', name: '' } as Actor, signIn: null }
  }
  const signIn = key ? null : await signInOf(request, method)
  if (signIn?.kind !== 'operator') throw unauthorized('the platform key')
  return { actor: actorOf(signIn), signIn }
}
