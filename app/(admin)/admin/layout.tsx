import { Blocks, ReceiptText, School, ScrollText, Stethoscope, UserCog } from 'lucide-react'
import { getTranslations } from 'next-intl/server'
import type { ReactNode } from 'react'
import { UserMenu } from '@/app/(auth)/user-menu'
import { requireOperator } from '@/app/(auth)/viewer'
import { AppShell } from '@/lib/portal/ui/app-shell'

export default async function ConsoleLayout({ children }: { children: ReactNode }) {
  const viewer = await requireOperator()
  const t = await getTranslations('accounts')
  const switching = await getTranslations('switching')
  const billing = await getTranslations('billing.console')
  const items = [
    { href: '/admin', label: t('console.title'), icon: <School /> },
    { href: '/admin/statements', label: billing('title'), icon: <ReceiptText /> },
    { href: '/admin/checks', label: switching('title'), icon: <Stethoscope /> },
    { href: '/admin/platform', label: (await getTranslations('platform'))('title'), icon: <Blocks /> },
    { href: '/admin/audit', label: t('audit.title'), icon: <ScrollText /> },
    { href: '/admin/account', label: t('console.account'), icon: <UserCog /> },
  ]
  return (
    <AppShell
      navigation={[{ items }]}
      home="/admin"
      caption={t('console.caption')}
      userMenu={<UserMenu viewer={{ ...viewer, partner: null }} />}
    >
      {children}
    </AppShell>
  )
}
