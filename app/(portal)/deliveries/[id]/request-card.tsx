'use client'

import { useTranslations } from 'next-intl'
import { useState } from 'react'
import type { DeliveryDetail } from '@/lib/contract/deliveries'
import { MASK } from '@/lib/contract/limits'
import { Card } from '@/lib/portal/ui/card'
import { CodeBlock } from '@/lib/portal/ui/code-block'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Segmented } from '@/lib/portal/ui/segmented'
import { curlCommand } from '../curl-command'

const views = ['formatted', 'raw', 'curl'] as const

export function RequestCard({ delivery: { request, endpoint_url } }: { delivery: DeliveryDetail }) {
  const t = useTranslations('deliveries.request')
  const [view, setView] = useState<(typeof views)[number]>('formatted')
  const head = [`POST ${request.url}`, ...Object.entries(request.headers).map((header) => header.join(': '))].join('\n')
  const options = views.map((value) => ({ value, label: t(`views.${value}`) }))
  return (
    <Card
      title={t('title')}
      actions={<Segmented label={t('view')} value={view} onChange={setView} options={options} />}
    >
      <div className="space-y-3">
        {view === 'curl' ? (
          <CodeBlock wrap title="curl" language="bash" code={curlCommand({ ...request, url: endpoint_url })} />
        ) : (
          <>
            <CodeBlock
              wrap
              title={t('body')}
              language="json"
              code={view === 'raw' ? request.body : JSON.stringify(JSON.parse(request.body), null, 2)}
            />
            <CodeBlock wrap title={t('headers')} code={head} />
          </>
        )}
        <p className="text-code text-muted">
          {t.rich(`notes.${view}`, richTags)} {head.includes(MASK) && t.rich('masked', { ...richTags, mask: MASK })}
        </p>
      </div>
    </Card>
  )
}
