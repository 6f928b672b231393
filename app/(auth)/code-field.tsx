'use client'

import { useTranslations } from 'next-intl'
import { type ComponentProps, type ReactNode, useState } from 'react'
import { Field, Input } from '@/lib/portal/ui/field'

type Props = ComponentProps<'input'> & { error?: ReactNode; appOnly?: boolean }

/** Takes either kind of code. The switch only changes the words, and a phone's keyboard. */
export function CodeField({ error, appOnly, ...props }: Props) {
  const t = useTranslations('security.code')
  const [kind, setKind] = useState<'app' | 'recovery'>('app')
  return (
    <div className="space-y-1.5">
      <Field label={t(`${kind}.label`)} hint={t(`${kind}.hint`)} error={error}>
        <Input
          name="code"
          inputMode={kind === 'app' ? 'numeric' : 'text'}
          autoComplete="one-time-code"
          autoCapitalize="none"
          spellCheck={false}
          required
          className="font-mono"
          {...props}
        />
      </Field>
      {!appOnly && (
        <button type="button" className="link text-code" onClick={() => setKind(kind === 'app' ? 'recovery' : 'app')}>
          {t(`${kind}.other`)}
        </button>
      )}
    </div>
  )
}

/** Whether the service has asked for a code. It stays asked, whatever a later try is refused for. */
export function useCodeAsked(error: { code: string } | null) {
  const [asked, setAsked] = useState(false)
  if (!asked && error?.code === 'code_required') setAsked(true)
  return asked
}
