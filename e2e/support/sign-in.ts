import { randomUUID } from 'node:crypto'
import { createOperatorLink } from '@/lib/people/accounts/operator-link'
import { apiClient } from './api'
import type { Service } from './service'

export const PASSWORD = 'верный конь и скрепка'
export const OPERATOR_EMAIL = 'operator@studio.test'

/** Talks to next-auth as a browser does, and keeps its cookies. */
export function cookieJar(serviceUrl: string) {
  const jar = new Map<string, string>()
  const headers = () => ({ cookie: [...jar].map((pair) => pair.join('=')).join('; ') })

  async function request(path: string, init: RequestInit = {}) {
    const response = await fetch(`${serviceUrl}/api/auth/${path}`, {
      ...init,
      headers: { ...headers(), ...init.headers },
    })
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line)!
      jar.set(name!, value!)
    }
    return response
  }

  async function post(path: string, values: Record<string, string> = {}, extraHeaders: Record<string, string> = {}) {
    const { csrfToken } = await (await request('csrf')).json()
    const body = new URLSearchParams({ csrfToken, json: 'true', ...values })
    return request(path, { method: 'POST', body, headers: extraHeaders })
  }

  /** Resolves with the refusal's code, or null once signed in. */
  async function signIn(provider: string, values: Record<string, string>) {
    const { url } = await (await post(`callback/${provider}`, values)).json()
    return new URL(url).searchParams.get('error')
  }

  return {
    headers,
    post,
    signIn: (email: string, password = PASSWORD) => signIn('credentials', { email, password }),
    redeem: (link: string, values: Record<string, string> = {}) =>
      signIn('link', { token: new URL(link).hash.slice(1), ...values }),
  }
}

async function redeem(service: Service, link: string, values?: Record<string, string>) {
  const jar = cookieJar(service.url)
  const refusal = await jar.redeem(link, values)
  if (refusal) throw new Error(`The link was refused: ${refusal}`)
  return jar.headers()
}

/** Headers for `apiClient`, of a browser that has followed a portal link. */
export async function partnerCookie(service: Service, partnerId: string, link: object = {}) {
  return redeem(service, (await service.platform.post(`/platform/partners/${partnerId}/portal-links`, link)).url)
}

/** The same for a new teammate, by default an owner, whose password is `PASSWORD`. */
export async function memberCookie(
  service: Service,
  partnerId: string,
  email = `${randomUUID()}@school.test`,
  role = 'owner',
) {
  const { url } = await service.platform.post(`/platform/partners/${partnerId}/invitations`, { email, role })
  return redeem(service, url, { password: PASSWORD })
}

/** The same for another operator, whom the first one invites. */
export async function invitedOperatorCookie(service: Service, role: string, email = `${randomUUID()}@studio.test`) {
  const admin = apiClient(service.url, await operatorCookie(service))
  return redeem(service, (await admin.post('/platform/operators/invitations', { email, role })).url, {
    password: PASSWORD,
  })
}

/** The same for the first admin, who is set up on the first call. */
export async function operatorCookie(service: Service) {
  const jar = cookieJar(service.url)
  if (!(await jar.signIn(OPERATOR_EMAIL))) return jar.headers()
  const link = createOperatorLink({ publicUrl: service.url, secretKey: service.env.SECRET_KEY! }, 600_000)
  return redeem(service, link, { email: OPERATOR_EMAIL, password: PASSWORD })
}
