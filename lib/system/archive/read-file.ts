import { createReadStream } from 'node:fs'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import split from 'split2'
import { StartupError } from '../startup-error'
import { headerSchema, partSchema, type Archive, type Part } from './format'

const damaged = (file: string, cause: string) => new StartupError(`${file} is not a whole backup: ${cause}.`)

async function* readLines(file: string): AsyncGenerator<unknown> {
  try {
    // An error anywhere in the pipeline ends its last stream, and so is thrown here.
    yield* pipeline(createReadStream(file), createGunzip(), split(JSON.parse), () => {})
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException
    throw syscall ? error : damaged(file, message)
  }
}

async function* readParts(file: string, lines: AsyncIterable<unknown>): AsyncGenerator<Part> {
  let ended = false
  for await (const line of lines) {
    const { data: part } = partSchema.safeParse(line)
    if (!part || ended) throw damaged(file, 'it has a line that does not belong')
    ended = 'sequences' in part
    yield part
  }
  if (!ended) throw damaged(file, 'its end is missing')
}

export async function readFile(file: string): Promise<Archive> {
  const lines = readLines(file)
  const { data: header } = headerSchema.safeParse((await lines.next()).value)
  if (!header) throw damaged(file, 'it does not begin like one')
  return { header, parts: readParts(file, lines) }
}
