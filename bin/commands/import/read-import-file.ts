import { readFileSync } from 'node:fs'
import { extname } from 'node:path'
import { isProblem } from '@/lib/contract/problem'
import { StartupError } from '@/lib/system/startup-error'
import { readCsv } from './read-csv'
import { readJson } from './read-json'

function decode(bytes: Uint8Array, encoding: string) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes)
  } catch {
    throw new StartupError(
      `The file is not ${encoding} text. Save it as "CSV UTF-8", or give --encoding windows-1251 or --encoding utf-16.`,
    )
  }
}

export function readImportFile(file: string, encoding: string) {
  const text = decode(readFileSync(file), encoding)
  const isJson = extname(file).toLowerCase() === '.json' || /^\s*(\{|\[\s*[{\]])/.test(text)
  try {
    return isJson ? readJson(text) : readCsv(text)
  } catch (error) {
    throw isProblem(error) ? new StartupError(`The file is no list of partners. ${error.message}.`) : error
  }
}
