import { useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { ButtonLink } from '@/lib/portal/ui/button'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Notice } from '@/lib/portal/ui/notice'
import { EndpointUrl } from './endpoints/endpoint-url'

export const pageOfFailing = (failing: Endpoint[]) =>
  failing.length > 1 ? '/endpoints' : `/endpoints/${failing[0]!.id}`

export function FailingBanner({ failing }: { failing: Endpoint[] }) {
  const t = useTranslations('portal.banner')
  const first = failing[0]!
  return (
    <Notice
      role="status"
      tone="danger"
      title={t('title', { count: failing.length })}
      action={
        <ButtonLink href={pageOfFailing(failing)} size="sm">
          {t('action')}
        </ButtonLink>
      }
    >
      {t.rich('text', {
        url: () => <EndpointUrl url={first.url} />,
        since: () => first.health.failing_since && <LocalTime value={first.health.failing_since} />,
      })}
    </Notice>
  )
}
