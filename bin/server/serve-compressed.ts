import { readdirSync, readFileSync } from 'node:fs'
import type { RequestListener } from 'node:http'
import { join } from 'node:path'
import Negotiator from 'negotiator'
import { root } from '../package-root'

/** By URL. They are under a megabyte in all, and in memory they outlast a new build in the same folder. */
function readCompressed() {
  const folder = join(root, '.next/static/chunks')
  const names = readdirSync(folder).filter((name) => name.endsWith('.br'))
  return new Map(names.map((name) => [`/_next/static/chunks/${name.slice(0, -3)}`, readFileSync(join(folder, name))]))
}

/** Answers with the build's Brotli copy of a script or style sheet, if the browser takes it. All else is left to Next. */
export function serveCompressed(next: RequestListener): RequestListener {
  const files = readCompressed()
  return (request, response) => {
    const body = request.method === 'GET' && files.get(request.url!)
    if (!body || !new Negotiator(request).encoding(['br'])) return next(request, response)
    response.writeHead(200, {
      'content-type': `${request.url!.endsWith('.css') ? 'text/css' : 'application/javascript'}; charset=UTF-8`,
      'content-encoding': 'br',
      'content-length': body.length,
      'cache-control': 'public, max-age=31536000, immutable',
      vary: 'Accept-Encoding',
      'x-content-type-options': 'nosniff',
    })
    response.end(body)
  }
}
