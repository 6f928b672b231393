import { createDecoder } from '@/lib/system/create-decoder'

/** The start of a compressed body, which may be cut short. It stops soon after `enough` bytes, however many follow. */
export function decompress(bytes: Buffer, encoding: string, enough: number): Promise<Buffer> {
  const decoder = createDecoder(encoding)
  if (!decoder) return Promise.resolve(bytes)
  return new Promise((resolve) => {
    let plain = Buffer.alloc(0)
    decoder.on('data', (chunk: Buffer) => {
      plain = Buffer.concat([plain, chunk])
      if (plain.length >= enough) decoder.destroy()
    })
    // A body that fails at once was only called compressed.
    decoder.on('error', () => resolve(plain.length ? plain : bytes))
    decoder.on('close', () => resolve(plain))
    decoder.end(bytes)
  })
}
