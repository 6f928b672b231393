import { allOperations } from '@/lib/contract/all-operations'
import { API_BASE } from '@/lib/contract/operation'

const patterns = allOperations.map((operation) => {
  const path = `${API_BASE}${operation.path}`
  const pattern = new RegExp(`^${path.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`)
  return { operation, path, pattern, depth: path.split('/').length }
})

function search(path: string) {
  const { length } = path.split('/')
  return patterns
    .filter(({ depth, pattern }) => depth === length && pattern.test(path))
    .map(({ operation, pattern }) => {
      const given = Object.entries(pattern.exec(path)!.groups ?? {})
      return { operation, params: Object.fromEntries(given.map(([name, value]) => [name, decodeURIComponent(value)])) }
    })
}

const atFixedPaths = new Map(patterns.map(({ path }) => [path, search(path)]))

/** The operations at this path, whatever their method, with the path's parameters. Throws on a broken % escape. */
export const matchOperations = (path: string) => atFixedPaths.get(path) ?? search(path)
