'use client'

import { useTranslations } from 'next-intl'
import { useState } from 'react'
import { EntryFilters, useEntryFilters } from '@/app/(portal)/billing/entry-filters'
import { EntryTable } from '@/app/(portal)/billing/entry-table'
import { useApiPages } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { useMay } from '@/lib/portal/ui/role'
import { AdjustDialog, RefundDialog } from './adjust-dialog'

export function LedgerCard({ partnerId }: { partnerId: string }) {
  const t = useTranslations('billing.entries')
  const mayAdjust = useMay('platform.manage')
  const { filters, clear } = useEntryFilters()
  const input = { params: { id: partnerId }, query: { ...filters, limit: 10 } }
  // New entries would push a row off the page, and its open form with it.
  const [refunding, setRefunding] = useState(false)
  const query = useApiPages('GET /platform/partners/{id}/ledger', input, {
    keepPrevious: true,
    refetchInterval: refunding ? false : 5000,
  })
  return (
    <Card flush title={t('title')} actions={mayAdjust && <AdjustDialog partnerId={partnerId} />}>
      <EntryFilters />
      <EntryTable
        query={query}
        onClearFilters={clear}
        action={(entry) =>
          mayAdjust &&
          entry.kind === 'lesson' &&
          entry.seconds < 0 && <RefundDialog partnerId={partnerId} entry={entry} onOpenChange={setRefunding} />
        }
      />
    </Card>
  )
}
