'use client'

import { useTranslations } from 'next-intl'
import { useState } from 'react'
import type { Endpoint } from '@/lib/contract/endpoints'
import type { Snippet } from '@/lib/portal/snippets/load-snippets'
import { useMay } from '@/lib/portal/ui/role'
import { useEndpoints } from '../endpoints/use-endpoints'
import { LoadedPage } from '../loaded-page'
import { FirstRun } from './first-run'
import { Overview } from './overview'

type Props = { partnerId: string; snippets: Snippet[]; publicUrl: string; hasBalance: boolean }

export function Home(props: Props) {
  const t = useTranslations('portal.nav')
  return (
    <LoadedPage title={t('overview')} query={useEndpoints()}>
      {({ data }) => <FirstRunOrOverview endpoints={data} {...props} />}
    </LoadedPage>
  )
}

function FirstRunOrOverview({ endpoints, partnerId, hasBalance, ...props }: Props & { endpoints: Endpoint[] }) {
  const leftKey = `left the first run of ${partnerId}`
  const maySetUp = useMay('webhooks.manage')
  // Decided once, so that the steps do not vanish at the moment the last one succeeds.
  const [settingUp, setSettingUp] = useState(
    () => !localStorage.getItem(leftKey) && !endpoints.some(({ health }) => health.last_delivered_at),
  )
  function leave() {
    localStorage.setItem(leftKey, 'true')
    setSettingUp(false)
  }
  if (!settingUp || !maySetUp) return <Overview hasBalance={hasBalance} />
  return <FirstRun endpoint={endpoints.find(({ sandbox }) => !sandbox)} onLeave={leave} {...props} />
}
