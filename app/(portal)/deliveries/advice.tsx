'use client'

import { Check, Settings } from 'lucide-react'
import { usePathname } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import type { Diagnosis } from '@/lib/contract/diagnosis'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button, ButtonLink } from '@/lib/portal/ui/button'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { useMay } from '@/lib/portal/ui/role'
import { hasBasic, isSamePlace, urlToSend } from '../endpoints/url-values'
import { useEndpoints } from '../endpoints/use-endpoints'
import { AdviceText } from './advice-text'

/** Causes whose fix may lie in the endpoint's URL, headers or secret. */
const MENDED_IN_SETTINGS: Diagnosis['cause'][] = [
  'unknownName',
  'privateAddress',
  'certificateForAnotherHost',
  'handshake',
  'clientCertificate',
  'refused',
  'notHttp',
  'passwordWall',
  'otherCredentials',
  'signature',
  'notFound',
]

type Props = {
  diagnosis: Diagnosis
  endpointId: string
  /** Where the diagnosed request went, if that may not be the endpoint's URL any more. */
  sentTo?: string
}

/** A diagnosis, with the way to carry out its fix. */
export function Advice({ diagnosis, endpointId, sentTo }: Props) {
  const t = useTranslations('attempt.advice')
  const endpoint = useEndpoints().data?.data.find(({ id }) => id === endpointId)
  const update = useApiMutation('PATCH /endpoints/{id}', { onSuccess: () => toast.success(t('applied')) })
  const mayMend = useMay('webhooks.manage')
  const page = `/endpoints/${endpointId}`
  const elsewhere = usePathname() !== page
  const { cause, url } = diagnosis
  const moved = endpoint && sentTo && !isSamePlace(sentTo, endpoint.url)
  const linked = elsewhere && (update.isError || MENDED_IN_SETTINGS.includes(cause))

  const apply = (url: string, storedUrl: string) =>
    update.mutate({ params: { id: endpointId }, body: { url: urlToSend({ url, keepsBasic: hasBasic(storedUrl) }) } })

  return (
    <div className="space-y-2">
      <AdviceText diagnosis={diagnosis} />
      {moved && <p className="font-medium">{t('moved')}</p>}
      <ProblemNotice error={update.error} />
      {mayMend && endpoint && !moved && (url || linked) && (
        <div className="flex flex-wrap gap-2">
          {url && (
            <Button
              size="sm"
              variant="primary"
              icon={<Check />}
              busy={update.isPending}
              onClick={() => apply(url, endpoint.url)}
            >
              {t('apply')}
            </Button>
          )}
          {linked && (
            <ButtonLink size="sm" icon={<Settings />} href={page}>
              {t('settings')}
            </ButtonLink>
          )}
        </div>
      )}
    </div>
  )
}
