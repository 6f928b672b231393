'use client'

import { useTranslations } from 'next-intl'
import type { Teammate } from '@/lib/contract/accounts'
import { Choice } from '@/lib/portal/ui/field'
import { LastUse } from './last-use'

type Props = { keys: Teammate['keys']; revoke: boolean; onChange: (revoke: boolean) => void }

/** Lists the keys that a person made. They stay unless asked, since a school's backend may be running on one. */
export function MadeKeys({ keys, revoke, onChange }: Props) {
  const t = useTranslations('security.keys')
  if (keys.length === 0) return null
  return (
    <>
      <ul className="divide-y rounded-lg border">
        {keys.map(({ id, name, masked, last_used_at, partner }) => (
          <li key={id} className="px-3 py-2">
            <p translate="no" className="line-clamp-2 wrap-anywhere">
              <span className="font-medium">{name}</span> <code className="text-code">{masked}</code>
            </p>
            {partner && (
              <p translate="no" className="truncate text-xs">
                {partner.name}
              </p>
            )}
            <p className="text-muted text-xs">
              {t('lastUsed')}: <LastUse at={last_used_at} />
            </p>
          </li>
        ))}
      </ul>
      <Choice
        label={t('revokeMade', { count: keys.length })}
        hint={t('revokeMadeHint')}
        checked={revoke}
        onChange={({ target }) => onChange(target.checked)}
      />
    </>
  )
}
