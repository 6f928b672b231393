'use client'

import { usePathname, useSearchParams } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { limits } from '@/lib/contract/limits'
import type { FaultReason } from '@/lib/contract/problem'
import { ApiError } from './api'
import { Button, ButtonLink } from './button'
import { richTags } from './inline-code'
import { Notice } from './notice'

const codeOf = (error: Error | null) => (error instanceof ApiError ? error.code : 'internal_error')

/** No retry mends these: the person must sign in, or reload. */
export const isSessionProblem = (error: Error | null) => ['unauthorized', 'partner_changed'].includes(codeOf(error))

/** An error in the reader's language. The API's own `detail` is English, so it is never shown. */
export function useProblemText() {
  const t = useTranslations('problems')
  return (error: Error) => {
    const reason = error instanceof ApiError && error.faults[0]?.reason
    if (reason) return t.rich(`reasons.${reason as FaultReason}`, richTags)
    const code = codeOf(error)
    const key = t.has(`codes.${code}`) ? code : 'internal_error'
    return t.rich(`codes.${key}`, { ...richTags, endpoints: limits.endpoints })
  }
}

/** What a refusal says about one field of the request, if anything: for a `Field`'s `error`. */
export function useFieldError() {
  const t = useTranslations('problems')
  const problemText = useProblemText()
  return (error: Error | null, field: string) => {
    if (!(error instanceof ApiError)) return undefined
    const fault = error.faults.find((each) => each.field.split(/[.[]/)[0] === field)
    if (!fault) return undefined
    if (error.code !== 'invalid_request') return problemText(error)
    const kind = (['required', 'too_big', 'too_small'] as const).find((code) => code === fault.code)
    return t(`faults.${kind ?? 'invalid'}`)
  }
}

export function SessionAction({ error }: { error: Error | null }) {
  const t = useTranslations('common')
  const next = [usePathname(), useSearchParams().toString()].filter(Boolean).join('?')
  return codeOf(error) === 'unauthorized' ? (
    <ButtonLink href={{ pathname: '/sign-in', query: { next } }} prefetch={false} variant="primary">
      {t('signIn')}
    </ButtonLink>
  ) : (
    <Button variant="primary" onClick={() => location.reload()}>
      {t('reload')}
    </Button>
  )
}

type NoticeProps = {
  error: Error | null
  /** Fields that show their own error, so that it is not said twice. */
  except?: string[]
  className?: string
}

/** Why an action failed; nothing if it did not. */
export function ProblemNotice({ error, except = [], className }: NoticeProps) {
  const problemText = useProblemText()
  const fieldError = useFieldError()
  if (!error || except.some((field) => fieldError(error, field))) return null
  const action = isSessionProblem(error) && <SessionAction error={error} />
  return (
    <Notice role="alert" tone="danger" action={action} className={className}>
      {problemText(error)}
    </Notice>
  )
}
