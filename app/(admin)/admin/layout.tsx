import { Activity, Blocks, ReceiptText, School, ScrollText, Stethoscope, UserCog, Users } from 'lucide-react'
import { getTranslations } from 'next-intl/server'
import type { ReactNode } from 'react'
import { RoleScope } from '@/app/(auth)/role-scope'
import { UserMenu } from '@/app/(auth)/user-menu'
import { requireConsolePage } from '@/app/(auth)/viewer'
import { may } from '@/lib/contract/permissions'
import { AppShell } from '@/lib/portal/ui/app-shell'

export default async function ConsoleLayout({ children }: { children: ReactNode }) {
  const viewer = await requireConsolePage('platform.read')
  const role = viewer.operatorRole
  const roles = await getTranslations('roles')
  const t = await getTranslations('accounts')
  const switching = await getTranslations('switching')
  const billing = await getTranslations('billing.console')
  const items = [
    { href: '/admin', label: t('console.title'), icon: <School /> },
    { href: '/admin/statements', label: billing('title'), icon: <ReceiptText /> },
    { href: '/admin/checks', label: switching('title'), icon: <Stethoscope /> },
    { href: '/admin/platform', label: (await getTranslations('platform'))('title'), icon: <Blocks /> },
    { href: '/admin/system', label: (await getTranslations('system'))('title'), icon: <Activity /> },
    ...(may(role, 'accounts.manage')
      ? [{ href: '/admin/operators', label: roles('operators.title'), icon: <Users /> }]
      : []),
    ...(may(role, 'platform.manage') ? [{ href: '/admin/audit', label: t('audit.title'), icon: <ScrollText /> }] : []),
    { href: '/admin/account', label: roles('account.title'), icon: <UserCog /> },
  ]
  return (
    <RoleScope role={role}>
      <AppShell
        navigation={[{ items }]}
        home="/admin"
        caption={t('console.caption')}
        userMenu={<UserMenu viewer={{ ...viewer, role, partner: null }} />}
      >
        {children}
      </AppShell>
    </RoleScope>
  )
}
