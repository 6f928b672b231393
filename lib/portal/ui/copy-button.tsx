'use client'

import { Check, Copy } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import { toast } from 'sonner'
import { Button } from './button'

type Props = {
  text: string
  /** What is copied, for those who cannot see what the icon stands beside. */
  name?: string
  /** Makes it a full button with this label. */
  label?: string
  onCopied?: () => void
}

export function CopyButton({ text, name, label, onCopied }: Props) {
  const t = useTranslations('common')
  const [copied, setCopied] = useState(false)

  async function copy() {
    try {
      await navigator.clipboard.writeText(text)
      onCopied?.()
      setCopied(true)
      setTimeout(() => setCopied(false), 2000)
    } catch {
      toast.error(t('copyFailed'))
    }
  }

  const title = name ? t('copyNamed', { name }) : t('copy')
  return (
    <span className="relative inline-grid shrink-0">
      <Button
        onClick={copy}
        icon={copied ? <Check className="text-success" /> : <Copy />}
        {...(!label && { variant: 'ghost', size: 'icon', 'aria-label': title, title })}
      >
        {label}
      </Button>
      <span role="status" className="sr-only">
        {copied && t('copied')}
      </span>
    </span>
  )
}

/** A key, link or secret in a box, with its copy button. */
export function CopyField({ text, name }: { text: string; name: string }) {
  return (
    <div className="bg-subtle flex items-center gap-2 rounded-lg border py-0.5 pr-0.5 pl-3">
      <code className="text-code min-w-0 flex-1 py-1 break-all">{text}</code>
      <CopyButton text={text} name={name} />
    </div>
  )
}

/** An id or URL in a line of text, with its copy button. */
export function Copyable({ text, name }: { text: string; name: string }) {
  return (
    <span className="-my-1.5 flex items-start gap-1">
      <code className="text-code min-w-0 py-1.5">{text}</code>
      <CopyButton text={text} name={name} />
    </span>
  )
}
