/** Apart from the schemas, so that a page can list them without loading zod. */
export const entryKinds = ['lesson', 'top_up', 'adjustment', 'set', 'opening'] as const
