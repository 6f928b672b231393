import type { Metadata } from 'next'
import { cookies } from 'next/headers'
import { getLocale } from 'next-intl/server'
import type { ReactNode } from 'react'
import { MessagesProvider } from '@/lib/portal/i18n/messages-provider'
import { Providers } from '@/lib/portal/ui/providers'
import { THEME_COOKIE, themes } from '@/lib/portal/ui/theme'
import './styles.css'

export const dynamic = 'force-dynamic'

export const metadata: Metadata = {
  title: { default: 'Whiteboard Studio', template: '%s · Whiteboard Studio' },
  robots: { index: false },
}

export default async function RootLayout({ children }: { children: ReactNode }) {
  const chosen = (await cookies()).get(THEME_COOKIE)?.value
  const theme = themes.find((name) => name === chosen) ?? 'system'
  const locale = await getLocale()
  return (
    <html lang={locale} data-theme={theme}>
      <body>
        <MessagesProvider locale={locale}>
          <Providers theme={theme}>{children}</Providers>
        </MessagesProvider>
      </body>
    </html>
  )
}
