'use client'

import { Eye, EyeOff } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { CopyButton } from '@/lib/portal/ui/copy-button'
import { Notice } from '@/lib/portal/ui/notice'
import { ProblemNotice } from '@/lib/portal/ui/problem'

/** A secret, and the newest version that it is sure to be. */
export type Secret = { secret: string; secret_version: number }

type Props = { endpoint: Endpoint; known?: Secret; onChange: (secret?: Secret) => void; onCopied?: () => void }

/** Fetches the secret only when asked, since every look is written to the audit log. */
export function SecretField({ endpoint, known, onChange, onCopied }: Props) {
  const t = useTranslations('endpoints.secret')
  const { id, secret_version } = endpoint
  const reveal = useApiMutation('GET /endpoints/{id}/secret')
  const show = () =>
    reveal.mutate({ params: { id } }, { onSuccess: ({ secret }) => onChange({ secret, secret_version }) })
  const replaced = known && known.secret_version < secret_version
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
          onClick={() => (secret ? onChange(undefined) : show())}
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
