'use client'

import Link from 'next/link'
import { useTranslations } from 'next-intl'
import { type Input, useApiQuery } from '@/lib/portal/ui/api'
import { Loaded } from '@/lib/portal/ui/loaded'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { AttemptList } from './attempt-list'
import { StatusBadge } from './status-badge'
import { useDelivery } from './use-delivery'

/** The newest delivery that fits, with its attempts as they happen. Nothing, if there is none. */
export function LatestDelivery({ filter }: { filter: Input<'GET /deliveries'>['query'] }) {
  const { data, error } = useApiQuery('GET /deliveries', { query: { ...filter, limit: 1 } }, { refetchInterval: 3000 })
  const latest = data?.data[0]
  return latest ? <Watched id={latest.id} /> : <ProblemNotice error={error} />
}

function Watched({ id }: { id: number }) {
  const t = useTranslations('deliveries')
  return (
    <div className="overflow-clip rounded-lg border">
      <Loaded query={useDelivery(id)}>
        {(delivery) => (
          <>
            <div className="bg-canvas flex flex-wrap items-center gap-x-3 gap-y-1 border-b px-4 py-2.5 sm:px-5">
              <code className="text-code font-medium">{delivery.type}</code>
              <span role="status">
                <StatusBadge delivery={delivery} />
              </span>
              <Link href={`/deliveries/${id}`} className="link ml-auto">
                {t('details')}
              </Link>
            </div>
            <AttemptList delivery={delivery} />
          </>
        )}
      </Loaded>
    </div>
  )
}
