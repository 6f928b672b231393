'use client'

import { Eye, EyeOff } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { type Output, useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { CopyButton } from '@/lib/portal/ui/copy-button'
import { Notice } from '@/lib/portal/ui/notice'
import { ProblemNotice } from '@/lib/portal/ui/problem'

export type Secret = Output<'GET /endpoints/{id}/secret'>

type Props = { endpoint: Endpoint; known?: Secret; onChange: (secret?: Secret) => void; onCopied?: () => void }

/** Either may have been read later, so the times are compared. */
export const isReplaced = (known: Pick<Secret, 'secret_rotated_at'>, endpoint: Endpoint) =>
  (known.secret_rotated_at ?? '') < (endpoint.secret_rotated_at ?? '')

/** Fetches the secret only when asked, since every look is written to the audit log. */
export function SecretField({ endpoint, known, onChange, onCopied }: Props) {
  const t = useTranslations('endpoints.secret')
  const reveal = useApiMutation('GET /endpoints/{id}/secret', { onSuccess: onChange })
  const replaced = known && isReplaced(known, endpoint)
  const secret = replaced ? undefined : known?.secret
  return (
    <div className="space-y-3">
      <div className="bg-subtle flex items-center rounded-lg border py-0.5 pr-0.5 pl-3">
        <code onCopy={onCopied} className="text-code min-w-0 flex-1 py-1 break-all">
          {secret ?? '••••••••••••••••••'}
        </code>
        <Button
          variant="ghost"
          size="sm"
          icon={secret ? <EyeOff /> : <Eye />}
          busy={reveal.isPending}
          onClick={() => (secret ? onChange(undefined) : reveal.mutate({ params: { id: endpoint.id } }))}
        >
          <span className={secret && 'sr-only'}>{t(secret ? 'hide' : 'reveal')}</span>
        </Button>
        {secret && <CopyButton text={secret} name={t('title')} onCopied={onCopied} />}
      </div>
      {replaced && (
        <Notice role="status" tone="warning">
          {t('replaced')}
        </Notice>
      )}
      <ProblemNotice error={reveal.error} />
    </div>
  )
}
