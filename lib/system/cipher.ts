import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto'

const NONCE_BYTES = 12
const TAG_BYTES = 16

/** A key of its own for each use of SECRET_KEY. */
export const deriveKey = (secretKey: string, use: string) => Buffer.from(hkdfSync('sha256', secretKey, '', use, 32))

/** AES-256-GCM. The stored form is base64 of nonce, ciphertext and tag. */
export function createCipher(secretKey: string) {
  const key = deriveKey(secretKey, 'stored secrets')
  return {
    encrypt(text: string) {
      const nonce = randomBytes(NONCE_BYTES)
      const cipher = createCipheriv('aes-256-gcm', key, nonce)
      return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString('base64')
    },
    decrypt(stored: string) {
      const bytes = Buffer.from(stored, 'base64')
      const decipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, NONCE_BYTES))
      decipher.setAuthTag(bytes.subarray(-TAG_BYTES))
      return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString()
    },
  }
}

export type Cipher = ReturnType<typeof createCipher>
