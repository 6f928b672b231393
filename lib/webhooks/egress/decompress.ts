import { createBrotliDecompress, createUnzip } from 'node:zlib'

const DECODERS = new Map([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
])

/** The start of a compressed body, which may be cut short. It stops soon after `enough` bytes, however many follow. */
export function decompress(bytes: Buffer, encoding: string, enough: number): Promise<Buffer> {
  const decoder = DECODERS.get(encoding.trim().toLowerCase())?.()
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
