'use client'

import { Send } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Notice } from '@/lib/portal/ui/notice'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { LatestDelivery } from '../deliveries/latest-delivery'

export function TestStep({ endpoint }: { endpoint?: Endpoint }) {
  const t = useTranslations()
  const send = useApiMutation('POST /webhook/test')
  return (
    <>
      <Button
        variant={endpoint ? 'primary' : 'secondary'}
        icon={<Send />}
        busy={send.isPending}
        onClick={() => send.mutate({ body: {} })}
      >
        {t('endpoints.test.send')}
      </Button>
      <ProblemNotice error={send.error} />
      {endpoint && <LatestDelivery filter={{ endpoint_id: endpoint.id, type: 'webhook.test' }} />}
      {!endpoint && send.data && (
        <Notice role="status">
          {t.rich('portal.firstRun.test.inFeed', { ...richTags, id: String(send.data.id) })}
        </Notice>
      )}
    </>
  )
}
