import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { brotliCompress, constants } from 'node:zlib'
import { root } from './run.js'

/** The last level, 11, takes more than twice as long and saves 2% more, and a first `npm start` waits for this. */
const params = { [constants.BROTLI_PARAM_QUALITY]: 10 }

/** Writes a Brotli copy beside each script and style sheet of the build. Next itself knows only gzip. */
export async function compressStatic() {
  const folder = join(root, '.next/static/chunks')
  const files = (await readdir(folder)).filter((name) => /\.(js|css)$/.test(name)).map((name) => join(folder, name))
  await Promise.all(
    files.map(async (file) =>
      writeFile(`${file}.br`, await promisify(brotliCompress)(await readFile(file), { params })),
    ),
  )
}
