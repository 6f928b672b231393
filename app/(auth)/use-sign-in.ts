import { useMutation } from '@tanstack/react-query'
import { signIn } from 'next-auth/react'
import type { ProblemCode } from '@/lib/contract/problem'
import { ApiError } from '@/lib/portal/ui/api'

/** Signs in with a form's values, then loads `next` afresh, so that nothing cached for someone else stays. */
export function useSignIn(provider: 'credentials' | 'link', next: string) {
  const { mutate, error, isPending, isSuccess } = useMutation<void, ApiError, Record<string, string>>({
    async mutationFn(values) {
      const answer = await signIn(provider, { ...values, redirect: false, callbackUrl: '/' }).catch(() => undefined)
      if (!answer) throw new ApiError('network')
      if (answer.error) throw new ApiError(answer.error as ProblemCode)
    },
    onSuccess: () => location.replace(next),
  })
  return { submit: mutate, error, busy: isPending || isSuccess }
}
