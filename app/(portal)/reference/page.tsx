import { Download } from 'lucide-react'
import { getTranslations } from 'next-intl/server'
import { requirePortalPage } from '@/app/(auth)/viewer'
import { limits } from '@/lib/contract/limits'
import { API_BASE } from '@/lib/contract/operation'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { runtime } from '@/lib/system/runtime'
import { ButtonLink } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Copyable } from '@/lib/portal/ui/copy-button'
import { Fact, Facts } from '@/lib/portal/ui/facts'
import { richTags } from '@/lib/portal/ui/inline-code'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { linkTo } from '@/lib/portal/ui/text-link'
import { ContractText } from './contract-text'
import { describeOperations } from './describe-operations'
import { OperationRow } from './operation-row'

export const generateMetadata = pageTitle('reference.api.title')

export default async function ReferencePage() {
  await requirePortalPage('webhooks.read')
  const t = await getTranslations('reference.api')
  const baseUrl = runtime().settings.publicUrl + API_BASE
  const operations = describeOperations(baseUrl)
  const tags = [...new Set(operations.map(({ tag }) => tag))]
  return (
    <>
      <PageHeader
        title={t('title')}
        description={t('description')}
        actions={
          <ButtonLink download prefetch={false} href={`${API_BASE}/openapi.json`} icon={<Download />}>
            {t('openapi')}
          </ButtonLink>
        }
      />
      <Card title={t('basics')}>
        <Facts>
          <Fact label={t('baseUrl')}>
            <Copyable name={t('baseUrl')} text={baseUrl} />
          </Fact>
          <Fact label={t('auth')}>{t.rich('authText', { ...richTags, link: linkTo('/settings') })}</Fact>
          <Fact label={t('errors')}>{t.rich('errorsText', richTags)}</Fact>
          <Fact label={t('repeats')}>{t.rich('repeatsText', { ...richTags, hours: limits.idempotencyHours })}</Fact>
          <Fact label={t('limits')}>
            {t.rich('limitsText', { ...richTags, calls: limits.callsPerSecond, tests: limits.testsPerMinute })}
          </Fact>
        </Facts>
      </Card>
      {tags.map((tag) => (
        <Card flush key={tag} title={<ContractText text={tag} />}>
          <div className="divide-y">
            {operations
              .filter((operation) => operation.tag === tag)
              .map((operation) => (
                <OperationRow key={operation.id} operation={operation} />
              ))}
          </div>
        </Card>
      ))}
    </>
  )
}
