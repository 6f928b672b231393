'use client'

import { stringifySetCookie } from 'cookie'
import { Monitor, Moon, Sun } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useLocale, useTranslations } from 'next-intl'
import { createContext, use } from 'react'
import { LOCALE_COOKIE, localeNames, locales } from '@/lib/portal/i18n/locales'
import { Segmented } from './segmented'
import { type Theme, THEME_COOKIE, themes } from './theme'

export const ThemeContext = createContext<Theme>('system')

const themeIcons = { system: <Monitor />, light: <Sun />, dark: <Moon /> }
const YEAR_SECONDS = 365 * 24 * 3600

/** The language and theme switches. Both are cookies, so the server renders the right page with no flash. */
export function Preferences() {
  const t = useTranslations('common')
  const router = useRouter()

  function remember(name: string, value: string) {
    document.cookie = stringifySetCookie({ name, value, path: '/', maxAge: YEAR_SECONDS, sameSite: 'lax' })
    router.refresh()
  }

  return (
    <div className="flex items-center justify-between gap-2">
      <Segmented
        label={t('language')}
        value={useLocale()}
        onChange={(locale) => remember(LOCALE_COOKIE, locale)}
        options={locales.map((value) => ({ value, label: value.toUpperCase(), name: localeNames[value], lang: value }))}
      />
      <Segmented
        label={t('theme.label')}
        value={use(ThemeContext)}
        onChange={(theme) => remember(THEME_COOKIE, theme)}
        options={themes.map((value) => ({ value, label: themeIcons[value], name: t(`theme.${value}`) }))}
      />
    </div>
  )
}
