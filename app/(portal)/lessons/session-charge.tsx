import { useTranslations } from 'next-intl'
import type { LessonSession } from '@/lib/contract/lessons'
import { useDuration } from './use-duration'

/** What a session took from the balance, and why that is less than its counted time, if it is. */
export function SessionCharge(session: LessonSession) {
  const t = useTranslations('billing.entries')
  const duration = useDuration()
  if (session.charged_seconds === null) return '—'
  return (
    <>
      <span className="whitespace-nowrap tabular-nums">{duration(session.charged_seconds)}</span>
      {(['uncovered', 'unmetered', 'refunded'] as const).map((part) => {
        const seconds = session[`${part}_seconds`]
        return seconds ? (
          <span key={part} className={`block text-xs ${part === 'uncovered' ? 'text-warning' : 'text-muted'}`}>
            {t(part, { duration: duration(seconds) })}
          </span>
        ) : null
      })}
    </>
  )
}
