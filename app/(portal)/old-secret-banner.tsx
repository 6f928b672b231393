import { KeyRound } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { ButtonLink } from '@/lib/portal/ui/button'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Notice } from '@/lib/portal/ui/notice'
import { EndpointUrl } from './endpoints/endpoint-url'

export function OldSecretBanner({ endpoint: { id, url, previous_secret_expires_at: end } }: { endpoint: Endpoint }) {
  const t = useTranslations('rotation')
  const action = (
    <ButtonLink href={`/endpoints/${id}`} size="sm">
      {t('bannerAction')}
    </ButtonLink>
  )
  return (
    <Notice role="status" tone="warning" icon={<KeyRound />} title={t('stillOld')} action={action}>
      {t.rich('banner', { url: () => <EndpointUrl url={url} />, until: () => end && <LocalTime value={end} /> })}
    </Notice>
  )
}
