import type { Engine } from '@/lib/system/runtime'
import type { Settings } from '@/lib/system/settings'

export const createInngestEngine: (settings: Settings) => Engine = () => {
  throw new Error('The Inngest engine is not built yet.')
}
