'use client'

import { useTranslations } from 'next-intl'
import { type ReactNode, useState } from 'react'
import { accountLimits } from '@/lib/contract/account-limits'
import { type Output, useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Skeleton } from '@/lib/portal/ui/loaded'
import { Notice } from '@/lib/portal/ui/notice'
import { EmailField, NewPasswordField } from '../fields'
import { Intro } from '../intro'
import { SignInForm } from '../sign-in/sign-in-form'
import { signInWith } from '../sign-in-with'

type Props = { token: string; link: Output<'POST /links/inspect'> }

/** The link makes a new account. Someone who has one signs in as ever, and then accepts. */
export function Invitation(props: Props) {
  const { token, link } = props
  const t = useTranslations('roles.invitation')
  const signedIn = useApiQuery('GET /account', {})
  const [hasAccount, setHasAccount] = useState(link.account === 'proved' || link.account === 'unproved')
  if (!signedIn.isFetched) return <Skeleton />
  if (signedIn.data?.email === link.email) return <Accept {...props} />

  const toggle = link.account !== 'none' && link.account !== 'proved' && (
    <Button variant="ghost" className="w-full" onClick={() => setHasAccount(!hasAccount)}>
      {t(hasAccount ? 'newAccount' : 'haveAccount')}
    </Button>
  )
  if (!hasAccount) return <Join {...props} footer={toggle} onTaken={() => setHasAccount(true)} />
  // A change of the fragment alone would not load the page again.
  const here = `/link${location.search ? '' : '?signed-in'}#${token}`
  return (
    <div className="space-y-4">
      <Notice role="status">
        <Purpose link={link} />{' '}
        {t.rich(`signIn.${link.account === 'none' ? 'unknown' : (link.account ?? 'unknown')}`, {
          ...richTags,
          email: link.email!,
        })}
      </Notice>
      <SignInForm next={here} invited={link.email!} />
      {toggle}
    </div>
  )
}

function Purpose({ link: { partner_name, role } }: Pick<Props, 'link'>) {
  const t = useTranslations('roles')
  return t.rich(partner_name === null ? 'invitation.toConsole' : 'invitation.toPartner', {
    role: t(`names.${role!}`),
    partner: () => (
      <b translate="no" className="text-ink font-medium">
        {partner_name}
      </b>
    ),
  })
}

function Accept({ token, link }: Props) {
  const t = useTranslations('roles.invitation')
  const accept = useApiMutation('POST /account/invitations', { onSuccess: () => location.replace('/') })
  const form = useForm({ values: {}, submit: () => accept.mutateAsync({ body: { token } }), after: 'leave' })
  return (
    <Form form={form} action={t('submit')} fullWidth>
      <Intro title={t('title')}>
        <Purpose link={link} /> {t.rich('accept', { ...richTags, email: link.email! })}
      </Intro>
    </Form>
  )
}

function Join({ token, link, footer, onTaken }: Props & { footer: ReactNode; onTaken: () => void }) {
  const t = useTranslations('roles.invitation')
  const words = useTranslations('accounts.link')
  const form = useForm({
    values: { password: '' },
    submit: ({ password }) =>
      signInWith('link', { token, password }, '/').catch((error: Error) => {
        if (error.message === 'account_exists') onTaken()
        throw error
      }),
    after: 'leave',
  })
  const failure =
    form.error?.code === 'invalid_request' && words('invalid', { shortest: accountLimits.shortestPassword })
  return (
    <Form form={form} action={t('submit')} fullWidth failure={failure} footer={footer}>
      <Intro title={t('title')}>
        <Purpose link={link} /> {t('choose')}
      </Intro>
      {link.account === 'unproved' && <Notice tone="warning">{t('replaces')}</Notice>}
      <EmailField value={link.email!} readOnly />
      <NewPasswordField {...form.bind('password')} />
    </Form>
  )
}
