import { randomBytes } from 'node:crypto'

/** 192 random bits in letters and digits, so that the secret survives any shell, .env file or double click. */
export function createSigningSecret(): string {
  return `whsec_${randomBytes(24).toString('hex')}`
}
