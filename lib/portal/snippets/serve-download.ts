import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { runtime } from '@/lib/system/runtime'
import { downloads } from './downloads'

export async function serveDownload(name: string): Promise<Response> {
  const files = Object.values(downloads)
  const file = files.find((known) => known.name === name)
  if (!file) {
    const names = files.map((known) => known.name).join(', ')
    return new Response(`There is no such file. The service has: ${names}.\n`, { status: 404 })
  }
  return new Response(await readFile(join(runtime().root, 'dist', 'sdk', file.name)), {
    headers: {
      'Content-Type': file.type,
      'Content-Disposition': `attachment; filename="${file.name}"`,
      // The name outlives an upgrade of the service, so no cache may answer for it unasked.
      'Cache-Control': 'no-cache',
    },
  })
}
