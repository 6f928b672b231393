'use client'

import { Monitor, Moon, Sun } from 'lucide-react'
import { useLocale, useTranslations } from 'next-intl'
import { createContext, use } from 'react'
import { LOCALE_COOKIE, localeNames, locales } from '@/lib/portal/i18n/locales'
import { callApi } from './api/call-api'
import { Segmented } from './segmented'
import { type Theme, THEME_COOKIE, themes } from './theme'
import { usePreference } from './use-preference'

export const ThemeContext = createContext<Theme>('system')

const themeIcons = { system: <Monitor />, light: <Sun />, dark: <Moon /> }

/** The language and theme switches. */
export function Preferences() {
  const t = useTranslations('common')
  const setLocale = usePreference(LOCALE_COOKIE)
  const setTheme = usePreference(THEME_COOKIE)

  function chooseLanguage(language: string) {
    setLocale(language)
    // Mail follows the choice. Whoever has no account is refused, and loses nothing.
    callApi('PUT /account/language', { body: { language } }).catch(() => {})
  }

  return (
    <div className="flex items-center justify-between gap-2">
      <Segmented
        label={t('language')}
        value={useLocale()}
        onChange={chooseLanguage}
        options={locales.map((value) => ({ value, label: value.toUpperCase(), name: localeNames[value], lang: value }))}
      />
      <Segmented
        label={t('theme.label')}
        value={use(ThemeContext)}
        onChange={setTheme}
        options={themes.map((value) => ({ value, label: themeIcons[value], name: t(`theme.${value}`) }))}
      />
    </div>
  )
}
