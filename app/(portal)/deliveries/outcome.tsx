import { useTranslations } from 'next-intl'
import type { AttemptError } from '@/lib/contract/deliveries'

/** An attempt in a word: the status code if an answer came, else what went wrong. */
export function Outcome({ statusCode, error }: { statusCode: number | null; error: AttemptError | null }) {
  const t = useTranslations('deliveries.errors')
  if (statusCode) return <code className="text-code">{statusCode}</code>
  return error ? t(error) : '—'
}
