'use client'

import { useTranslations } from 'next-intl'
import { useApiQuery } from '@/lib/portal/ui/api'
import { ButtonLink } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Loaded } from '@/lib/portal/ui/loaded'
import { BalanceFigure } from './balance-figure'

export function BalanceCard({ linkToLessons = true }: { linkToLessons?: boolean }) {
  const t = useTranslations('lessons.balance')
  const query = useApiQuery('GET /balance', {}, { refetchInterval: 5000 })
  const link = (
    <ButtonLink href="/lessons" size="sm">
      {t('seeLessons')}
    </ButtonLink>
  )
  return (
    <Card title={t('title')} actions={linkToLessons && link}>
      <Loaded query={query}>{(balance) => <BalanceFigure balance={balance} />}</Loaded>
    </Card>
  )
}
