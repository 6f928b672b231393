import { signIn } from 'next-auth/react'
import type { ProblemCode } from '@/lib/contract/problem'
import { ApiError } from '@/lib/portal/ui/api'

/** Signs in with a form's values, then loads `next` afresh, so that nothing cached for someone else stays. */
export async function signInWith(provider: 'credentials' | 'link', values: Record<string, string>, next: string) {
  const answer = await signIn(provider, { ...values, redirect: false }).catch(() => undefined)
  if (!answer) throw new ApiError('network')
  const code = answer.error as ProblemCode | null
  // next-auth passes on only a refusal's code, so the field that it is about is named here.
  if (code) throw new ApiError(code, /^code_|_code$/.test(code) ? [{ field: 'code', code, detail: '' }] : [])
  location.replace(next)
}
