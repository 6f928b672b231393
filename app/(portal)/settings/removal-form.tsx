'use client'

import { useTranslations } from 'next-intl'
import type { Teammate } from '@/lib/contract/accounts'
import { Choice } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'
import { LastUse } from './last-use'

export type Removal = { revoke_keys: boolean }

type Props = { action: string; keys: Teammate['keys']; remove: (query: Removal) => Promise<unknown> }

/** Lists the keys that a person made. They stay unless asked, since a school's backend may be running on one. */
export function RemovalForm({ action, keys, remove }: Props) {
  const t = useTranslations('security.keys')
  const form = useForm({ values: { revoke_keys: false }, submit: remove })
  return (
    <Form form={form} action={action} variant="danger">
      {keys.length > 0 && (
        <>
          <ul className="divide-y rounded-lg border">
            {keys.map(({ id, name, masked, last_used_at }) => (
              <li key={id} className="px-3 py-2">
                <p translate="no" className="line-clamp-2 wrap-anywhere">
                  <span className="font-medium">{name}</span> <code className="text-code">{masked}</code>
                </p>
                <p className="text-muted text-xs">
                  {t('lastUsed')}: <LastUse at={last_used_at} />
                </p>
              </li>
            ))}
          </ul>
          <Choice
            label={t('revokeMade', { count: keys.length })}
            hint={t('revokeMadeHint')}
            checked={form.values.revoke_keys}
            onChange={({ target }) => form.set('revoke_keys', target.checked)}
          />
        </>
      )}
    </Form>
  )
}
