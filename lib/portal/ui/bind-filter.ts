/** Returns the function that ties a field to one of a list's filters. An emptied field drops its filter. */
export const filterBinder =
  <Name extends string>(
    filters: Partial<Record<NoInfer<Name>, string | number | null>>,
    set: (change: Record<string, string | null>) => unknown,
  ) =>
  (name: Name) => ({
    value: filters[name] ?? '',
    onChange: ({ target }: { target: { value: string } }) => set({ [name]: target.value || null }),
  })
