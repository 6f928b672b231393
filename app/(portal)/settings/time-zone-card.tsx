'use client'

import { useTranslations } from 'next-intl'
import { useState } from 'react'
import { toast } from 'sonner'
import { Form } from '@/app/(auth)/form'
import { useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Loaded } from '@/lib/portal/ui/loaded'
import { Notice } from '@/lib/portal/ui/notice'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { TimeZoneSelect } from '../billing/time-zone-select'

export function TimeZoneCard({ readOnly }: { readOnly: boolean }) {
  const t = useTranslations('billing.zone')
  const common = useTranslations('common')
  const query = useApiQuery('GET /billing', {})
  const [chosen, choose] = useState<string>()
  const { mutate, error, isPending } = useApiMutation('PUT /billing/time-zone', {
    onSuccess: () => toast.success(common('saved')),
  })
  return (
    <Card id="time-zone" title={t('title')} description={t('description')}>
      <Loaded query={query}>
        {({ time_zone: saved }) => (
          <Form onValues={() => mutate({ body: { time_zone: chosen ?? saved } })}>
            <div className="flex flex-wrap gap-2">
              <TimeZoneSelect
                className="w-72"
                value={chosen ?? saved}
                disabled={readOnly}
                onChange={({ target }) => choose(target.value)}
              />
              {!readOnly && (
                <Button type="submit" variant="primary" busy={isPending}>
                  {t('save')}
                </Button>
              )}
            </div>
            {readOnly && <p className="text-muted">{t('readOnly')}</p>}
            {chosen && chosen !== saved && <Notice tone="warning">{t('moves')}</Notice>}
            <ProblemNotice error={error} />
          </Form>
        )}
      </Loaded>
    </Card>
  )
}
