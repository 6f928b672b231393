'use client'

import { Eye, EyeOff } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { CopyButton } from '@/lib/portal/ui/copy-button'
import { ProblemNotice } from '@/lib/portal/ui/problem'

type Props = { endpointId: string; secret?: string; onChange: (secret?: string) => void; onCopied?: () => void }

/** Fetches the secret only when asked, since every look is written to the audit log. */
export function SecretField({ endpointId, secret, onChange, onCopied }: Props) {
  const t = useTranslations('endpoints.secret')
  const reveal = useApiMutation('GET /endpoints/{id}/secret', { onSuccess: (answer) => onChange(answer.secret) })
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
          onClick={() => (secret ? onChange(undefined) : reveal.mutate({ params: { id: endpointId } }))}
        >
          <span className={secret && 'sr-only'}>{t(secret ? 'hide' : 'reveal')}</span>
        </Button>
        {secret && <CopyButton text={secret} name={t('title')} onCopied={onCopied} />}
      </div>
      <ProblemNotice error={reveal.error} />
    </div>
  )
}
