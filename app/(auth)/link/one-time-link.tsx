'use client'

import { useQuery } from '@tanstack/react-query'
import { useLocale, useTranslations } from 'next-intl'
import { useEffect, useSyncExternalStore } from 'react'
import { accountLimits } from '@/lib/contract/account-limits'
import { chosenLocaleIn, LOCALE_COOKIE } from '@/lib/portal/i18n/locales'
import type { ApiError, Output } from '@/lib/portal/ui/api'
import { callApi } from '@/lib/portal/ui/api/call-api'
import { ButtonLink } from '@/lib/portal/ui/button'
import { Form, useForm } from '@/lib/portal/ui/form'
import { Loaded } from '@/lib/portal/ui/loaded'
import { usePreference } from '@/lib/portal/ui/use-preference'
import { CodeField, useCodeAsked } from '../code-field'
import { EmailField, NewPasswordField } from '../fields'
import { Intro } from '../intro'
import { signInWith } from '../sign-in-with'
import { Invitation } from './invitation'

type LinkInfo = Output<'POST /links/inspect'>

function onHashChange(notify: () => void) {
  addEventListener('hashchange', notify)
  return () => removeEventListener('hashchange', notify)
}

/** A link copied out of a sentence often brings a full stop or a bracket with it. */
const readToken = () => /[A-Za-z0-9]+/.exec(location.hash)?.[0] ?? ''

/** The page speaks the language of the mail that led here, unless this browser has chosen one. */
function useLanguageOf(link?: LinkInfo) {
  const shown = useLocale()
  const setLocale = usePreference(LOCALE_COOKIE)
  const language = link?.language
  useEffect(() => {
    if (language && language !== shown && !chosenLocaleIn(document.cookie)) setLocale(language)
  }, [language, shown, setLocale])
}

/** Opening the page only looks the link up. A click uses it, so a mail scanner or a chat preview cannot. */
export function OneTimeLink() {
  const token = useSyncExternalStore(onHashChange, readToken, () => null)
  const link = useQuery<LinkInfo, ApiError>({
    queryKey: ['link', token],
    queryFn: () => callApi('POST /links/inspect', { body: { token: token! } }),
    enabled: token !== null,
    staleTime: Infinity,
  })
  useLanguageOf(link.data)
  if (link.error?.code === 'link_invalid') return <Spent />
  return (
    <Loaded query={link}>
      {(info) =>
        info.kind === 'invitation' ? (
          <Invitation key={token} token={token!} link={info} />
        ) : (
          <RedeemForm key={token} token={token!} link={{ ...info, kind: info.kind }} />
        )
      }
    </Loaded>
  )
}

function Spent() {
  const t = useTranslations('accounts.link.spent')
  return (
    <div className="space-y-4">
      <Intro title={t('title')}>{t('text')}</Intro>
      <ButtonLink href="/" prefetch={false} className="w-full">
        {t('action')}
      </ButtonLink>
    </div>
  )
}

type Props = { token: string; link: LinkInfo & { kind: Exclude<LinkInfo['kind'], 'invitation'> } }

function RedeemForm({ token, link: { kind, email, partner_name } }: Props) {
  const t = useTranslations('accounts.link')
  const form = useForm({
    values: { email: email ?? '', password: '', code: '' },
    submit: (values) => signInWith('link', { ...(kind !== 'portal' && values), token }, '/'),
    after: 'leave',
  })
  const codeAsked = useCodeAsked(form.error)
  if (form.error?.code === 'link_invalid') return <Spent />
  const purpose = kind === 'operator' && !email ? 'setup' : kind
  const partner = () => (
    <b translate="no" className="text-ink font-medium">
      {partner_name}
    </b>
  )
  const failure = form.error?.code === 'invalid_request' && t('invalid', { shortest: accountLimits.shortestPassword })
  return (
    <Form form={form} action={t(`${purpose}.submit`)} fullWidth explained={['code']} failure={failure}>
      <Intro title={t(`${purpose}.title`)}>{t.rich(`${purpose}.text`, { partner })}</Intro>
      {kind !== 'portal' && (
        <>
          <EmailField {...form.bind('email')} readOnly={kind !== 'operator'} />
          <NewPasswordField {...form.bind('password')} />
          {codeAsked && <CodeField autoFocus error={form.sent?.code && form.faultIn('code')} {...form.bind('code')} />}
        </>
      )}
    </Form>
  )
}
