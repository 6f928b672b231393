import { expect, test } from 'vitest'
import { WAITED_TOO_LONG } from '@/lib/webhooks/egress/own-faults'
import { createSpacer } from './create-spacer'

test('a reserved start that has passed is a stall of ours, and no fault of the network', async () => {
  const spacer = createSpacer({ from: -2, until: -1, everyMs: 100 }, () => {})
  await expect(spacer.wait()).rejects.toMatchObject({ code: WAITED_TOO_LONG })
})
