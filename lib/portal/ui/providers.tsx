'use client'

import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { useTranslations } from 'next-intl'
import { NuqsAdapter } from 'nuqs/adapters/next/app'
import { type ReactNode, useEffect, useState } from 'react'
import { Toaster } from 'sonner'
import { keepFocus } from './keep-focus'
import { ThemeContext } from './preferences'
import type { Theme } from './theme'

export function Providers({ theme, children }: { theme: Theme; children: ReactNode }) {
  const t = useTranslations('common')
  useEffect(() => keepFocus(), [])
  // A failure is shown at once, offline too, and not hidden behind silent retries.
  const [client] = useState(
    () =>
      new QueryClient({
        defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
      }),
  )
  return (
    <QueryClientProvider client={client}>
      <ThemeContext value={theme}>
        <NuqsAdapter>{children}</NuqsAdapter>
      </ThemeContext>
      <Toaster
        customAriaLabel={t('notifications')}
        toastOptions={{
          unstyled: true,
          classNames: {
            toast: 'flex w-full items-center gap-3 rounded-xl border bg-surface p-4 font-sans text-sm shadow-float',
            success: '[&_svg]:text-success',
            error: '[&_svg]:text-danger',
            actionButton: 'link ml-auto shrink-0',
          },
        }}
      />
    </QueryClientProvider>
  )
}
