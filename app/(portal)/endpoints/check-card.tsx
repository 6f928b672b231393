'use client'

import { Stethoscope } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Badge } from '@/lib/portal/ui/badge'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Skeleton } from '@/lib/portal/ui/loaded'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { CheckRow } from './check-row'

export function CheckCard({ endpointId }: { endpointId: string }) {
  const t = useTranslations('checks')
  const check = useApiMutation('POST /endpoints/{id}/checks')
  const report = check.data
  const failures = report?.results.filter(({ passed, code }) => !passed && code !== 'skipped').length ?? 0
  return (
    <Card
      flush
      title={t('title')}
      description={t.rich('description', richTags)}
      actions={
        <>
          <span role="status">
            {report && <Badge tone={report.passed ? 'success' : 'danger'}>{t('summary', { failures })}</Badge>}
          </span>
          <Button
            size="sm"
            icon={<Stethoscope />}
            busy={check.isPending}
            onClick={() => check.mutate({ params: { id: endpointId } })}
          >
            {t('run')}
          </Button>
        </>
      }
    >
      {!check.isIdle && (
        <>
          {check.isPending && <Skeleton />}
          <ProblemNotice error={check.error} className="m-4" />
          {report && (
            <>
              <ul className="divide-y">
                {report.results.map((result) => (
                  <CheckRow key={result.name} result={result} endpointId={endpointId} />
                ))}
              </ul>
              <div className="bg-canvas text-code border-t px-4 py-3 sm:px-5">
                <h3 className="font-medium">{t('unseen.title')}</h3>
                <p className="text-muted mt-0.5 max-w-4xl">{t.rich('unseen.text', richTags)}</p>
              </div>
            </>
          )}
        </>
      )}
    </Card>
  )
}
