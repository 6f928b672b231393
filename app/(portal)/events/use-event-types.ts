import { useApiQuery } from '@/lib/portal/ui/api'

/** The catalog's types, and then those of `inUse` that it lacks: deleted ones, or all until it has loaded. */
export function useEventTypes(inUse: (string | null | undefined)[] = []) {
  const catalog = useApiQuery('GET /event-types', {})
  const names = [...(catalog.data?.data.map(({ type }) => type) ?? []), ...inUse]
  return { catalog, types: [...new Set(names.flatMap((name) => name || []))] }
}
