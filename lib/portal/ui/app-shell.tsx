'use client'

import { Menu, X } from 'lucide-react'
import Link from 'next/link'
import { usePathname } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { Dialog } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { useNoteLastPages } from './back-link'
import { Brand } from './brand'
import { Button } from './button'
import { Preferences } from './preferences'

export type NavGroup = { label?: string; items: { href: string; label: string; icon: ReactNode }[] }

type Props = {
  navigation: NavGroup[]
  userMenu?: ReactNode
  /** The logo's link, and the line under the product's name. */
  home?: string
  caption?: string
  children: ReactNode
}

/** A sidebar, which is a drawer on a narrow screen, beside the page. It spaces the page's top-level blocks. */
export function AppShell({ navigation, userMenu, home, caption, children }: Props) {
  const t = useTranslations('common')
  const [drawerOpen, setDrawerOpen] = useState(false)
  useNoteLastPages()
  const brand = <Brand href={home} caption={caption} />
  const sidebar = (
    <>
      <Navigation groups={navigation} onNavigate={() => setDrawerOpen(false)} />
      <div className="mt-auto space-y-3">
        <Preferences />
        {userMenu && <div className="border-t pt-3">{userMenu}</div>}
      </div>
    </>
  )

  return (
    <div className="lg:pl-60">
      <header className="bg-surface flex items-center justify-between gap-6 border-b p-3 lg:fixed lg:inset-y-0 lg:left-0 lg:w-60 lg:flex-col lg:items-stretch lg:overflow-y-auto lg:border-r lg:border-b-0">
        <a href="#content" className="bg-surface fixed top-2 left-2 z-50 rounded-lg px-3 py-2 not-focus:sr-only">
          {t('skip')}
        </a>
        <div className="min-w-0 lg:px-1.5 lg:pt-2">{brand}</div>
        <div className="hidden flex-1 flex-col gap-6 lg:flex">{sidebar}</div>
        <Dialog.Root open={drawerOpen} onOpenChange={setDrawerOpen}>
          <Dialog.Trigger asChild>
            <Button variant="ghost" size="icon" icon={<Menu />} aria-label={t('menu')} className="lg:hidden" />
          </Dialog.Trigger>
          <Dialog.Portal>
            <Dialog.Overlay className="bg-scrim fixed inset-0 z-30" />
            <Dialog.Content
              aria-describedby={undefined}
              className="bg-surface shadow-float fixed inset-y-0 right-0 z-30 flex w-72 flex-col gap-4 overflow-y-auto p-3"
            >
              <div className="flex items-center justify-between pl-2.5">
                <Dialog.Title className="font-semibold">{t('menu')}</Dialog.Title>
                <Dialog.Close asChild>
                  <Button variant="ghost" size="icon" icon={<X />} aria-label={t('close')} />
                </Dialog.Close>
              </div>
              {sidebar}
            </Dialog.Content>
          </Dialog.Portal>
        </Dialog.Root>
      </header>
      <main id="content" tabIndex={-1} className="mx-auto max-w-7xl space-y-6 px-4 py-6 outline-none sm:p-8">
        {children}
      </main>
    </div>
  )
}

function Navigation({ groups, onNavigate }: { groups: NavGroup[]; onNavigate: () => void }) {
  const t = useTranslations('common')
  const pathname = usePathname()
  const current = groups
    .flatMap(({ items }) => items.map(({ href }) => href))
    .filter((href) => pathname === href || pathname.startsWith(`${href}/`))
    .sort((a, b) => b.length - a.length)[0]

  return (
    <nav aria-label={t('navigation')} className="space-y-5">
      {groups.map(({ label, items }, index) => (
        <div key={index}>
          {label && <p className="text-muted mb-1 px-2.5 text-xs font-medium">{label}</p>}
          <ul className="space-y-0.5">
            {items.map(({ href, label, icon }) => (
              <li key={href}>
                <Link
                  href={href}
                  prefetch={false}
                  onClick={onNavigate}
                  aria-current={href === current ? 'page' : undefined}
                  className="text-muted hover:bg-subtle hover:text-ink aria-[current]:bg-accent-soft aria-[current]:text-accent flex items-center gap-2.5 rounded-lg px-2.5 py-1.5 font-medium"
                >
                  {icon}
                  {label}
                </Link>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </nav>
  )
}
