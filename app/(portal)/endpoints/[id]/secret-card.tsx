'use client'

import { Code } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import type { Endpoint } from '@/lib/contract/endpoints'
import type { Snippet } from '@/lib/portal/snippets/load-snippets'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Dialog } from '@/lib/portal/ui/dialog'
import { richTags } from '@/lib/portal/ui/inline-code'
import { type Secret, SecretField } from '../secret-field'
import { Snippets } from '../snippets'
import { OverlapNotice } from './overlap-notice'
import { RotateDialog } from './rotate-dialog'

export function SecretCard({ endpoint, snippets }: { endpoint: Endpoint; snippets: Snippet[] }) {
  const t = useTranslations('endpoints')
  const [secret, setSecret] = useState<Secret>()
  return (
    <Card title={t('secret.title')} actions={<RotateDialog endpoint={endpoint} onRotated={setSecret} />}>
      <div className="space-y-4">
        <p className="text-muted">{t.rich('secret.description', richTags)}</p>
        <SecretField endpoint={endpoint} known={secret} onChange={setSecret} />
        <OverlapNotice endpoint={endpoint} />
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
