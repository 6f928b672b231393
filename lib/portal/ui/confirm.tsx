'use client'

import type { ReactElement, ReactNode } from 'react'
import { Dialog } from './dialog'
import { Form, useForm } from './form'

type Question = {
  /** The confirming button's label: a verb, not "OK". */
  action: string
  variant?: 'danger' | 'primary'
  onConfirm: () => Promise<unknown>
  children?: ReactNode
}

type Props = Question & { trigger: ReactElement; title: string; description: ReactNode }

/** Asks first. Stays open, with the reason, if the action fails. */
export function Confirm({ trigger, title, description, ...question }: Props) {
  return (
    <Dialog trigger={trigger} title={title} description={description}>
      <ConfirmForm {...question} />
    </Dialog>
  )
}

function ConfirmForm({ variant = 'danger', onConfirm, ...props }: Question) {
  return <Form form={useForm({ values: {}, submit: () => onConfirm() })} variant={variant} {...props} />
}
