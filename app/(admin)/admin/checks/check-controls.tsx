'use client'

import { Stethoscope } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useApiMutation, type Output } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Confirm } from '@/lib/portal/ui/confirm'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Loaded } from '@/lib/portal/ui/loaded'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { Can } from '@/lib/portal/ui/role'
import { useCheckCounts } from './use-check-counts'

function Start({ scope }: { scope: 'all' | 'rest' }) {
  const t = useTranslations('switching')
  const start = useApiMutation('POST /platform/endpoint-checks')
  const look = scope === 'all' ? ({ variant: 'primary', icon: <Stethoscope /> } as const) : {}
  return (
    <Confirm
      trigger={<Button {...look}>{t(`start.${scope}.button`)}</Button>}
      title={t(`start.${scope}.title`)}
      description={t.rich('start.text', richTags)}
      action={t('start.action')}
      variant="primary"
      onConfirm={() => start.mutateAsync({ body: { skip_accepting: scope === 'rest' } })}
    />
  )
}

function Progress({ counts }: { counts: Output<'GET /platform/endpoint-checks/counts'> }) {
  const t = useTranslations('switching')
  const stop = useApiMutation('DELETE /platform/endpoint-checks')
  const { waiting, accepts } = counts
  const total = Object.values(counts).reduce((sum, count) => sum + count)
  const done = total - waiting
  return (
    <div className="flex flex-wrap items-center gap-3">
      <div className="min-w-0 flex-1 basis-60 space-y-2">
        <p role="status" className="font-medium">
          {waiting ? t('running', { done, total }) : total ? t('finished', { accepts, total }) : t('notRun')}
        </p>
        {waiting > 0 && (
          <>
            <div aria-hidden className="bg-subtle h-1.5 overflow-clip rounded-full">
              <div className="bg-accent h-full" style={{ width: `${(100 * done) / total}%` }} />
            </div>
            <p className="text-muted text-code">{t('mayLeave')}</p>
          </>
        )}
        <ProblemNotice error={stop.error} />
      </div>
      <Can permission="platform.manage">
        {waiting > 0 ? (
          <Button busy={stop.isPending} onClick={() => stop.mutate({})}>
            {t('stop')}
          </Button>
        ) : (
          <>
            {accepts > 0 && <Start scope="rest" />}
            <Start scope="all" />
          </>
        )}
      </Can>
    </div>
  )
}

export function CheckControls() {
  const query = useCheckCounts()
  return (
    <Card>
      <Loaded query={query}>{(counts) => <Progress counts={counts} />}</Loaded>
    </Card>
  )
}
