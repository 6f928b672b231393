'use client'

import { useTranslations } from 'next-intl'
import { useState } from 'react'
import type { Endpoint } from '@/lib/contract/endpoints'
import type { Snippet } from '@/lib/portal/snippets/load-snippets'
import { useEndpoints } from '../endpoints/use-endpoints'
import { LoadedPage } from '../loaded-page'
import { FirstRun } from './first-run'
import { Overview } from './overview'

type Props = { snippets: Snippet[]; publicUrl: string; hasBalance: boolean }

export function Home(props: Props) {
  const t = useTranslations('portal.nav')
  return (
    <LoadedPage title={t('overview')} query={useEndpoints()}>
      {({ data }) => <FirstRunOrOverview endpoints={data} {...props} />}
    </LoadedPage>
  )
}

function FirstRunOrOverview({ endpoints, hasBalance, ...props }: Props & { endpoints: Endpoint[] }) {
  // Decided once, so that the steps do not vanish at the moment the last one succeeds.
  const [settingUp, setSettingUp] = useState(!endpoints.some(({ health }) => health.last_delivered_at))
  if (!settingUp) return <Overview hasBalance={hasBalance} />
  return (
    <FirstRun endpoint={endpoints.find(({ sandbox }) => !sandbox)} onLeave={() => setSettingUp(false)} {...props} />
  )
}
