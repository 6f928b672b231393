import { dirname } from 'node:path'

/** The package's folder. This file and the bundles that it ends up in all lie one folder below it. */
export const root = dirname(import.meta.dirname)
