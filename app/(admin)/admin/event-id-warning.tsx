'use client'

import { useTranslations } from 'next-intl'
import { LARGEST_INT32 } from '@/lib/contract/limits'
import { useApiQuery } from '@/lib/portal/ui/api'
import { Notice } from '@/lib/portal/ui/notice'

export function EventIdWarning() {
  const t = useTranslations('accounts.console.eventIds')
  const { data } = useApiQuery('GET /platform/overview', {})
  const warning = data?.event_id_warning
  if (!warning) return null
  return (
    <Notice tone={warning === 'past' ? 'danger' : 'warning'} role="status" title={t(`${warning}.title`)}>
      {t(`${warning}.text`, { last: data.last_event_id, limit: LARGEST_INT32 })}
    </Notice>
  )
}
