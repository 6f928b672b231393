import { createBrotliDecompress, createUnzip } from 'node:zlib'

const DECODERS = new Map([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
])

/** The stream that undoes this Content-Encoding, if we know it. */
export const createDecoder = (encoding: string) => DECODERS.get(encoding.trim().toLowerCase())?.()
