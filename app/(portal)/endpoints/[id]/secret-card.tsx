'use client'

import { Clock, Code } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import type { Endpoint } from '@/lib/contract/endpoints'
import type { Snippet } from '@/lib/portal/snippets/load-snippets'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Dialog } from '@/lib/portal/ui/dialog'
import { richTags } from '@/lib/portal/ui/inline-code'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Notice } from '@/lib/portal/ui/notice'
import { type Secret, SecretField } from '../secret-field'
import { Snippets } from '../snippets'
import { RotateDialog } from './rotate-dialog'

export function SecretCard({ endpoint, snippets }: { endpoint: Endpoint; snippets: Snippet[] }) {
  const t = useTranslations('endpoints')
  const [secret, setSecret] = useState<Secret>()
  const overlapEnd = endpoint.previous_secret_expires_at
  return (
    <Card title={t('secret.title')} actions={<RotateDialog endpoint={endpoint} onRotated={setSecret} />}>
      <div className="space-y-4">
        <p className="text-muted">{t.rich('secret.description', richTags)}</p>
        <SecretField endpoint={endpoint} known={secret} onChange={setSecret} />
        {overlapEnd && (
          <Notice icon={<Clock />}>
            {t.rich('secret.overlap', { until: () => <LocalTime value={overlapEnd} /> })}
          </Notice>
        )}
        <Dialog
          wide
          title={t('snippets.title')}
          trigger={
            <Button size="sm" icon={<Code />}>
              {t('snippets.title')}
            </Button>
          }
        >
          <Snippets snippets={snippets} />
        </Dialog>
      </div>
    </Card>
  )
}
