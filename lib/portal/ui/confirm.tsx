'use client'

import { useMutation } from '@tanstack/react-query'
import { type ReactElement, type ReactNode, useState } from 'react'
import { Button } from './button'
import { Dialog, DialogActions } from './dialog'
import { ProblemNotice } from './problem'

type Props = {
  trigger: ReactElement
  title: string
  description: ReactNode
  /** The confirming button's label: a verb, not "OK". */
  action: string
  variant?: 'danger' | 'primary'
  onConfirm: () => Promise<unknown>
  children?: ReactNode
}

/** Asks first. Stays open, with the reason, if the action fails. */
export function Confirm({ action, variant = 'danger', onConfirm, children, ...dialog }: Props) {
  const [open, setOpen] = useState(false)
  const run = useMutation({ mutationFn: onConfirm, onSuccess: () => setOpen(false) })
  return (
    <Dialog
      {...dialog}
      open={open}
      onOpenChange={(next) => {
        run.reset()
        setOpen(next)
      }}
    >
      <div className="space-y-4">
        {children}
        <ProblemNotice error={run.error} />
      </div>
      <DialogActions>
        <Button variant={variant} busy={run.isPending} onClick={() => run.mutate()}>
          {action}
        </Button>
      </DialogActions>
    </Dialog>
  )
}
