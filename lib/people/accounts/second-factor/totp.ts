import { Secret, TOTP } from 'otpauth'

// SHA-1, six digits and 30 seconds, which are the library's defaults, are all that every authenticator app knows.

/** 160 bits in base 32, as RFC 4226 advises. */
export const newTotpSecret = () => new Secret({ size: 20 }).base32

/** What an authenticator app reads from a QR code. */
export const totpUri = (secret: string, email: string) =>
  new TOTP({ issuer: 'Whiteboard Webhooks', label: email, secret }).toString()

export const isTotpCode = (code: string) => /^\d{6}$/.test(code)

/** The time step whose code this is, or null. One step either way allows for typing, and for a phone's clock. */
export function findTotpStep(secret: string, code: string, now: number) {
  // The library throws on six characters that are not six bytes.
  if (!isTotpCode(code)) return null
  const totp = new TOTP({ secret })
  const drift = totp.validate({ token: code, timestamp: now, window: 1 })
  return drift === null ? null : totp.counter({ timestamp: now }) + drift
}
