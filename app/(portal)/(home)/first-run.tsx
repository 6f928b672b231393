'use client'

import { ArrowRight } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import type { Endpoint } from '@/lib/contract/endpoints'
import type { Snippet } from '@/lib/portal/snippets/load-snippets'
import { Button } from '@/lib/portal/ui/button'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Notice } from '@/lib/portal/ui/notice'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { CheckCard } from '../endpoints/check-card'
import { type Secret, SecretField } from '../endpoints/secret-field'
import { Snippets } from '../endpoints/snippets'
import { ListenLocally } from './listen-locally'
import { Step } from './step'
import { TestStep } from './test-step'
import { UrlStep } from './url-step'

type Props = { endpoint?: Endpoint; snippets: Snippet[]; publicUrl: string; onLeave: () => void }

export function FirstRun({ endpoint, snippets, publicUrl, onLeave }: Props) {
  const t = useTranslations('portal.firstRun')
  const [secret, setSecret] = useState<Secret>()
  const [secretCopied, setSecretCopied] = useState(false)
  // A new URL, or a test that fails, opens the step again.
  const delivered = endpoint?.health.status === 'healthy' && !endpoint.health.last_error

  return (
    <div className="mx-auto max-w-4xl space-y-6">
      <PageHeader
        title={t('title')}
        description={t('description')}
        actions={!delivered && <Button onClick={onLeave}>{t('skip')}</Button>}
      />
      <ol>
        <Step number={1} done={Boolean(endpoint)} title={t('url.title')} description={t('url.description')}>
          <UrlStep endpoint={endpoint} onSaved={setSecret} />
          {!endpoint && <ListenLocally publicUrl={publicUrl} />}
        </Step>
        <Step
          number={2}
          done={secretCopied || delivered}
          title={t('secret.title')}
          description={t.rich('secret.description', richTags)}
        >
          {endpoint ? (
            <SecretField
              endpoint={endpoint}
              known={secret}
              onChange={setSecret}
              onCopied={() => setSecretCopied(true)}
            />
          ) : (
            <p className="text-muted rounded-lg border border-dashed px-3 py-2">{t('secret.later')}</p>
          )}
          <Snippets snippets={snippets} />
        </Step>
        <Step number={3} done={delivered} title={t('test.title')} description={t.rich('test.description', richTags)}>
          <TestStep endpoint={endpoint} />
        </Step>
      </ol>
      {endpoint && delivered && (
        <>
          <Notice
            role="status"
            tone="success"
            title={t('done.title')}
            action={
              <Button variant="primary" onClick={onLeave}>
                {t('done.overview')}
                <ArrowRight />
              </Button>
            }
          >
            {t('done.text')}
          </Notice>
          <CheckCard key={endpoint.url} endpointId={endpoint.id} />
        </>
      )}
    </div>
  )
}
