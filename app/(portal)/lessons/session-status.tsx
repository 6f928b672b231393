import { CircleCheck, CirclePause, CirclePlay } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { LessonSession } from '@/lib/contract/lessons'
import { Badge } from '@/lib/portal/ui/badge'

const looks = {
  counting: { tone: 'success', icon: <CirclePlay /> },
  waiting: { tone: 'warning', icon: <CirclePause /> },
  ended: { tone: 'neutral', icon: <CircleCheck /> },
} as const

export function SessionStatus({ status }: Pick<LessonSession, 'status'>) {
  const t = useTranslations('lessons.status')
  return <Badge {...looks[status]}>{t(status)}</Badge>
}
