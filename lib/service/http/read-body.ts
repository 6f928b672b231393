import type { Readable, Transform } from 'node:stream'
import { limits } from '@/lib/contract/limits'
import { isProblem, Problem } from '@/lib/contract/problem'
import { createDecoder } from '@/lib/system/create-decoder'
import { SMALL_BODY_BYTES, type BodyMemory } from './body-memory'
import type { ApiRequest } from './exchange'

/** Of reading. The time for which we make a body wait does not count. */
const LONGEST_ARRIVAL_MS = 15_000

export const tooLarge = () => new Problem('too_large', `The request body is over ${limits.requestBytes / 2 ** 20} MiB.`)

const notWhole = () => new Problem('request_timeout', 'The request body did not arrive whole.')

function decoderFor(header = '') {
  const encoding = header.trim().toLowerCase()
  if (['', 'identity'].includes(encoding)) return undefined
  const decoder = createDecoder(encoding)
  if (decoder) return decoder
  const detail = `Content-Encoding "${encoding.slice(0, 40)}" is not taken. Send gzip, deflate, br or none.`
  throw new Problem('unsupported_encoding', detail)
}

/** Reads to the end, within the limits of size and time. `whenLarge` is waited for once the body is past small. */
const collect = (sent: Readable, decoder: Transform | undefined, whenLarge: () => Promise<void>) =>
  new Promise<Buffer>((resolve, reject) => {
    const source = decoder ? sent.pipe(decoder) : sent
    const chunks: Buffer[] = []
    let size = 0
    let admitted: Promise<void> | undefined
    let timer: NodeJS.Timeout | undefined = setTimeout(() => fail(notWhole()), LONGEST_ARRIVAL_MS)

    // The share of memory must have been taken before anyone can release it.
    function settle(how: () => void) {
      clearTimeout(timer)
      timer = undefined
      source.off('data', take)
      if (admitted) admitted.then(how, reject)
      else how()
    }

    function fail(error: unknown) {
      // What is left is dropped, so that a client which is still writing gets to read the refusal.
      sent.unpipe().resume()
      decoder?.destroy()
      settle(() => reject(isProblem(error) ? error : notWhole()))
    }

    function take(chunk: Buffer) {
      size += chunk.length
      if (size > limits.requestBytes) return fail(tooLarge())
      chunks.push(chunk)
      if (size <= SMALL_BODY_BYTES || admitted) return
      source.pause()
      clearTimeout(timer)
      admitted = whenLarge()
      admitted.then(() => {
        timer &&= setTimeout(() => fail(notWhole()), LONGEST_ARRIVAL_MS)
        source.resume()
      }, fail)
    }

    source.on('data', take).on('end', () => settle(() => resolve(Buffer.concat(chunks.splice(0)))))
    sent.on('error', fail)
    decoder?.on('error', ({ message }) =>
      fail(new Problem('invalid_json', `The body does not fit its Content-Encoding: ${message}.`)),
    )
    if (sent.destroyed) fail(notWhole())
  })

/** A request's bytes, decompressed. The size limit holds for those, however far a body would expand. */
export async function readBody(request: ApiRequest, memory: BodyMemory) {
  const sent = request.body() as Readable | null
  if (!sent) return Buffer.alloc(0)
  const decoder = decoderFor(request.header('content-encoding'))
  const expected = Math.min((!decoder && Number(request.header('content-length'))) || Infinity, limits.requestBytes)
  // The usual body came with its headers, and needs no timer or listener.
  if (sent.readableLength === expected && expected <= SMALL_BODY_BYTES && !sent.destroyed) {
    const whole = sent.read() as Buffer
    sent.resume()
    return whole
  }
  const bytes = await collect(sent, decoder, () => memory.beforeReading(expected))
  if (bytes.length > SMALL_BODY_BYTES) await memory.beforeParsing(bytes.length)
  return bytes
}
