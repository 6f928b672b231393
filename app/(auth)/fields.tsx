'use client'

import { Eye, EyeOff } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ComponentProps, type ReactNode, useState } from 'react'
import { accountLimits } from '@/lib/contract/account-limits'
import { localeNames, locales } from '@/lib/portal/i18n/locales'
import { Button } from '@/lib/portal/ui/button'
import { Field, Input, Select } from '@/lib/portal/ui/field'
import { richTags } from '@/lib/portal/ui/inline-code'
import { useFieldError } from '@/lib/portal/ui/problem'

type Props = ComponentProps<'input'> & { label?: string; error?: ReactNode }

export function EmailField({ refusal, ...props }: ComponentProps<'input'> & { refusal?: Error | null }) {
  const t = useTranslations('accounts.fields')
  const error = useFieldError()(refusal ?? null, 'email') && t.rich('badEmail', richTags)
  return (
    <Field label={t('email')} error={error}>
      {/* Not type="email", with which browsers refuse or rewrite an address in Cyrillic. */}
      <Input
        name="email"
        inputMode="email"
        autoComplete="username"
        autoCapitalize="none"
        spellCheck={false}
        required
        {...props}
      />
    </Field>
  )
}

function PasswordInput(props: ComponentProps<'input'>) {
  const t = useTranslations('accounts.fields')
  const [shown, setShown] = useState(false)
  return (
    <span className="relative block">
      <Input type={shown ? 'text' : 'password'} spellCheck={false} required className="pr-10" {...props} />
      <Button
        variant="ghost"
        size="icon"
        icon={shown ? <EyeOff /> : <Eye />}
        aria-label={t('reveal')}
        aria-pressed={shown}
        onClick={() => setShown(!shown)}
        className="absolute top-0.5 right-0.5"
      />
    </span>
  )
}

export function PasswordField({ label, error, ...props }: Props) {
  const t = useTranslations('accounts.fields')
  return (
    <Field label={label ?? t('password')} error={error}>
      <PasswordInput name="password" autoComplete="current-password" {...props} />
    </Field>
  )
}

export function NewPasswordField({ error, ...props }: Props) {
  const t = useTranslations('accounts.fields')
  const shortest = accountLimits.shortestPassword
  return (
    <Field label={t('newPassword')} hint={t('passwordHint', { shortest })} error={error}>
      <PasswordInput name="password" autoComplete="new-password" minLength={shortest} {...props} />
    </Field>
  )
}

export function LanguageField(props: ComponentProps<'select'>) {
  const t = useTranslations('accounts.fields')
  return (
    <Field label={t('language')}>
      <Select name="language" {...props}>
        {locales.map((locale) => (
          <option key={locale} value={locale} lang={locale}>
            {localeNames[locale]}
          </option>
        ))}
      </Select>
    </Field>
  )
}
