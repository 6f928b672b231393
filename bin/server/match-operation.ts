import { allOperations } from '@/lib/contract/all-operations'
import { API_BASE } from '@/lib/contract/operation'

const patterns = allOperations.map((operation) => {
  const path = operation.path.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')
  return { operation, pattern: new RegExp(`^${API_BASE}${path}$`) }
})

/** The operations at this path, whatever their method, with the path's parameters. Throws on a broken % escape. */
export const matchOperations = (path: string) =>
  patterns.flatMap(({ operation, pattern }) => {
    const match = pattern.exec(path)
    if (!match) return []
    const params = Object.entries(match.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)])
    return { operation, params: Object.fromEntries(params) as Record<string, string> }
  })
