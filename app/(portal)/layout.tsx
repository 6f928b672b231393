import {
  BookOpen,
  Braces,
  GraduationCap,
  LayoutDashboard,
  ReceiptText,
  ScrollText,
  Send,
  Settings,
  Shapes,
  UserCog,
  Webhook,
} from 'lucide-react'
import { getTranslations } from 'next-intl/server'
import type { ReactNode } from 'react'
import { RoleScope } from '@/app/(auth)/role-scope'
import { UserMenu } from '@/app/(auth)/user-menu'
import { requirePartnerViewer } from '@/app/(auth)/viewer'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { may, type Permission } from '@/lib/contract/permissions'
import { PartnerScope } from '@/lib/portal/ui/api'
import { AppShell } from '@/lib/portal/ui/app-shell'
import { Can } from '@/lib/portal/ui/role'
import { Banners } from './banners'

export default async function PortalLayout({ children }: { children: ReactNode }) {
  const viewer = await requirePartnerViewer()
  const t = await getTranslations('portal.nav')
  const billing = await getTranslations('billing')
  const platform = await getTranslations('platform')
  const isPlatform = viewer.partner.id === PLATFORM_ID
  const roles = await getTranslations('roles')
  const offer = <Item,>(permission: Permission, ...items: Item[]) => (may(viewer.role, permission) ? items : [])
  const forSchools = [
    ...offer('lessons.read', { href: '/lessons', label: t('lessons'), icon: <GraduationCap /> }),
    { href: '/billing', label: billing('title'), icon: <ReceiptText /> },
  ]
  const navigation = [
    {
      items: [
        ...offer(
          'webhooks.read',
          { href: '/', label: t('overview'), icon: <LayoutDashboard /> },
          { href: '/endpoints', label: t('endpoints'), icon: <Webhook /> },
          { href: '/deliveries', label: t('deliveries'), icon: <Send /> },
        ),
        ...(isPlatform ? [] : forSchools),
      ],
    },
    {
      label: t('develop'),
      items: offer(
        'webhooks.read',
        { href: '/events', label: t('events'), icon: <Shapes /> },
        { href: '/reference', label: t('reference'), icon: <Braces /> },
        { href: '/docs', label: t('guide'), icon: <BookOpen /> },
      ),
    },
    {
      label: isPlatform ? platform('title') : t('manage'),
      items: [
        ...offer('keys.manage', { href: '/settings', label: t('settings'), icon: <Settings /> }),
        ...offer('audit.read', { href: '/audit', label: t('audit'), icon: <ScrollText /> }),
        ...(viewer.kind === 'member' ? [{ href: '/account', label: roles('account.title'), icon: <UserCog /> }] : []),
      ],
    },
  ]
  return (
    <PartnerScope key={viewer.partner.id} partnerId={viewer.partner.id}>
      <RoleScope role={viewer.role} partner={viewer.partner}>
        <AppShell
          navigation={navigation.filter(({ items }) => items.length > 0)}
          caption={isPlatform ? platform('webhooks.caption') : undefined}
          userMenu={<UserMenu viewer={viewer} />}
        >
          <Can permission="webhooks.read">
            <Banners />
          </Can>
          {children}
        </AppShell>
      </RoleScope>
    </PartnerScope>
  )
}
