import { useTranslations } from 'next-intl'
import { LocalTime } from '@/lib/portal/ui/local-time'

export function LastUse({ at }: { at: string | null }) {
  const t = useTranslations('security.keys')
  return at ? <LocalTime value={at} /> : <span className="text-muted">{t('notUsed')}</span>
}
