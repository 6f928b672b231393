'use client'

import { useRouter } from 'next/navigation'
import { type ReactNode, useEffect, useEffectEvent } from 'react'
import type { AccountView } from '@/lib/contract/operations/roles'
import type { Role } from '@/lib/contract/permissions'
import { useApiQuery } from '@/lib/portal/ui/api'
import { callApi } from '@/lib/portal/ui/api/call-api'
import { RoleContext } from '@/lib/portal/ui/role'

export const useAccount = () => useApiQuery('GET /account', {}, { refetchInterval: 5000 })

type Props = { role: Role; partner?: { id: string; name: string }; children: ReactNode }

/** Gives a page its reader's role, and draws it anew when that, or the partner's name, has changed since. */
export function RoleScope({ role, partner, children }: Props) {
  const router = useRouter()
  const { data: account, refetch } = useAccount()

  // The server draws the school that was opened last, so a tab on another one opens its own again.
  async function reopen(now?: AccountView) {
    if (!now?.partner || now.opened_partner_id === now.partner.id) return
    await callApi('PUT /account/partner', { body: { partner_id: now.partner.id } }).catch(() => {})
  }

  const onFocus = useEffectEvent(async () => account?.partners.length && reopen((await refetch()).data))
  useEffect(() => {
    const listener = () => void onFocus()
    addEventListener('focus', listener)
    return () => removeEventListener('focus', listener)
  }, [])

  // With no role left in the partner, each of the page's own calls says so.
  const now = partner ? account?.partner : account && { role: account.operator_role, name: undefined }
  const news = now && `${now.role} ${now.name}`
  const redraw = useEffectEvent(async () => {
    if (!news || news === `${role} ${partner?.name}`) return
    await reopen(account)
    router.refresh()
  })
  useEffect(() => void redraw(), [news])

  return <RoleContext value={role}>{children}</RoleContext>
}
