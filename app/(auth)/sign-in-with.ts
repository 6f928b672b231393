import { signIn } from 'next-auth/react'
import type { ProblemCode } from '@/lib/contract/problem'
import { ApiError } from '@/lib/portal/ui/api'

/** Signs in with a form's values, then loads `next` afresh, so that nothing cached for someone else stays. */
export async function signInWith(provider: 'credentials' | 'link', values: Record<string, string>, next: string) {
  const answer = await signIn(provider, { ...values, redirect: false, callbackUrl: '/' }).catch(() => undefined)
  if (!answer) throw new ApiError('network')
  if (answer.error) throw new ApiError(answer.error as ProblemCode)
  location.replace(next)
}
