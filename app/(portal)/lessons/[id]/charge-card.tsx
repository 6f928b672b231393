'use client'

import { useTranslations } from 'next-intl'
import type { LedgerEntry } from '@/lib/contract/ledger'
import { Card } from '@/lib/portal/ui/card'
import { Fact, Facts } from '@/lib/portal/ui/facts'
import type { QueryState } from '@/lib/portal/ui/loaded'
import { EntryTable } from '../../billing/entry-table'
import { useDuration } from '../use-duration'

const parts = ['counted', 'charged', 'uncovered', 'unmetered'] as const

type Props = {
  session: Record<`${(typeof parts)[number]}_seconds`, number | null>
  entries: QueryState<LedgerEntry[]>
}

/** How a session's counted time was paid for, with its entries once it has any. */
export function ChargeCard({ session, entries }: Props) {
  const t = useTranslations('billing.charge')
  const duration = useDuration()
  if (session.charged_seconds === null) return null
  const shown = parts.filter((part) => part === 'charged' || session[`${part}_seconds`])
  return (
    <Card flush title={t('title')}>
      <div className="border-b p-4 last:border-b-0 sm:p-5">
        <Facts>
          {shown.map((part) => (
            <Fact key={part} label={t(part)}>
              {duration(session[`${part}_seconds`] ?? 0)}
            </Fact>
          ))}
        </Facts>
      </div>
      {entries.data?.length !== 0 && <EntryTable query={entries} />}
    </Card>
  )
}
