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
  Webhook,
} from 'lucide-react'
import { getTranslations } from 'next-intl/server'
import type { ReactNode } from 'react'
import { UserMenu } from '@/app/(auth)/user-menu'
import { requirePartnerViewer } from '@/app/(auth)/viewer'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { PartnerScope } from '@/lib/portal/ui/api'
import { AppShell } from '@/lib/portal/ui/app-shell'
import { FailingBanner } from './failing-banner'
import { MissedBanner } from './missed-banner'

export default async function PortalLayout({ children }: { children: ReactNode }) {
  const viewer = await requirePartnerViewer()
  const t = await getTranslations('portal.nav')
  const billing = await getTranslations('billing')
  const platform = await getTranslations('platform')
  const isPlatform = viewer.partner.id === PLATFORM_ID
  const forSchools = [
    { href: '/lessons', label: t('lessons'), icon: <GraduationCap /> },
    { href: '/billing', label: billing('title'), icon: <ReceiptText /> },
  ]
  const navigation = [
    {
      items: [
        { href: '/', label: t('overview'), icon: <LayoutDashboard /> },
        { href: '/endpoints', label: t('endpoints'), icon: <Webhook /> },
        { href: '/deliveries', label: t('deliveries'), icon: <Send /> },
        ...(isPlatform ? [] : forSchools),
      ],
    },
    {
      label: t('develop'),
      items: [
        { href: '/events', label: t('events'), icon: <Shapes /> },
        { href: '/reference', label: t('reference'), icon: <Braces /> },
        { href: '/docs', label: t('guide'), icon: <BookOpen /> },
      ],
    },
    {
      label: isPlatform ? platform('title') : t('manage'),
      items: [
        { href: '/settings', label: t('settings'), icon: <Settings /> },
        { href: '/audit', label: t('audit'), icon: <ScrollText /> },
      ],
    },
  ]
  return (
    <PartnerScope key={viewer.partner.id} partnerId={viewer.partner.id}>
      <AppShell
        navigation={navigation}
        caption={isPlatform ? platform('webhooks.caption') : undefined}
        userMenu={<UserMenu viewer={viewer} />}
      >
        <MissedBanner />
        <FailingBanner />
        {children}
      </AppShell>
    </PartnerScope>
  )
}
