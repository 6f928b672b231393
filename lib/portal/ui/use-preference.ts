import { stringifySetCookie } from 'cookie'
import { useRouter } from 'next/navigation'
import { useCallback } from 'react'

const YEAR_SECONDS = 365 * 24 * 3600

/** Returns the setter of a preference. It is a cookie, so the server renders the right page with no flash. */
export function usePreference(name: string) {
  const router = useRouter()
  return useCallback(
    (value: string) => {
      document.cookie = stringifySetCookie({ name, value, path: '/', maxAge: YEAR_SECONDS, sameSite: 'lax' })
      router.refresh()
    },
    [name, router],
  )
}
