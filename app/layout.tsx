import type { Metadata } from 'next'
import { cookies } from 'next/headers'
import { NextIntlClientProvider } from 'next-intl'
import { getLocale } from 'next-intl/server'
import type { ReactNode } from 'react'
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
  return (
    <html lang={await getLocale()} data-theme={theme}>
      <body>
        <NextIntlClientProvider>
          <Providers theme={theme}>{children}</Providers>
        </NextIntlClientProvider>
      </body>
    </html>
  )
}
