import { Gauge } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { richTags } from '@/lib/portal/ui/inline-code'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Notice } from '@/lib/portal/ui/notice'
import { useProblemText } from '@/lib/portal/ui/problem'
import { useMay } from '@/lib/portal/ui/role'

/** Says why deliveries wait, while the endpoint's own refusals hold them back or pace them. */
export function ThrottleNotice({ endpoint: { id, health, paused, max_per_second } }: { endpoint: Endpoint }) {
  const t = useTranslations('endpoints.throttle')
  const order = useTranslations('order')
  const mayManage = useMay('webhooks.manage')
  const { held_until: until, pace_per_second: pace, seen_per_second: seen } = health
  if (paused || pace === null) return null
  const rate = seen !== null && seen < (max_per_second ?? Infinity) ? seen : null
  return (
    <Notice
      tone="warning"
      icon={<Gauge />}
      action={rate && mayManage && <LimitButton id={id} rate={rate} />}
      title={until ? t.rich('held', { until: () => <LocalTime value={until} /> }) : t('paced', { pace })}
    >
      <p className="max-w-3xl">{t.rich('text', richTags)}</p>
      {rate && <p className="mt-1 max-w-3xl">{order('seen', { rate })}</p>}
    </Notice>
  )
}

function LimitButton({ id, rate }: { id: string; rate: number }) {
  const t = useTranslations()
  const problemText = useProblemText()
  const update = useApiMutation('PATCH /endpoints/{id}', { onSuccess: () => toast.success(t('common.saved')) })
  const onError = (error: Error) => toast.error(problemText(error))
  return (
    <Button
      size="sm"
      busy={update.isPending}
      onClick={() => update.mutate({ params: { id }, body: { max_per_second: rate } }, { onError })}
    >
      {t('order.setLimit', { rate })}
    </Button>
  )
}
