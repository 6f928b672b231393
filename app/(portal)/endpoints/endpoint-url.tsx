import type { ComponentProps } from 'react'
import { Input } from '@/lib/portal/ui/field'
import { readableUrl } from '@/lib/portal/ui/readable-url'

/** Every endpoint is https://, so a list does without it. */
export const shortUrl = (url: string) => readableUrl(url).replace('https://', '')

export function EndpointUrl({ url, className }: { url: string; className?: string }) {
  return (
    <span translate="no" className={className}>
      {shortUrl(url)}
    </span>
  )
}

/** Not `type="url"`: the browser would refuse in its own language, and less helpfully than the API. */
export function UrlInput(props: ComponentProps<'input'>) {
  return (
    <Input
      inputMode="url"
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      placeholder="https://school.example/hooks/whiteboard"
      className="text-code font-mono"
      {...props}
    />
  )
}
