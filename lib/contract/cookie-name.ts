export type CookiePurpose = 'session' | 'csrf' | 'callback' | 'browser'

/** Cookies are shared by every port of a host, so ours have names that no other next-auth app uses. */
export const cookieName = (purpose: CookiePurpose, publicUrl: string) =>
  `${publicUrl.startsWith('https:') ? '__Host-' : ''}whiteboard.${purpose}`
