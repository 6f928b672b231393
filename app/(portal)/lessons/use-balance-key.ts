import { nanoid } from 'nanoid'
import { useState } from 'react'

/** One key for a form, so that a balance never moves twice after a lost answer, even if the amount is then retyped. */
export const useBalanceKey = () => useState(() => `console-${nanoid()}`)[0]
