import type { ReactNode } from 'react'

export function InlineCode({ children }: { children: ReactNode }) {
  return <code className="bg-ink/6 text-ink rounded px-1 py-px text-[0.92em] wrap-anywhere">{children}</code>
}

/** For `t.rich(key, richTags)`: lets a message hold `<code>…</code>` and `<b>…</b>`. */
export const richTags = {
  code: (chunks: ReactNode) => <InlineCode>{chunks}</InlineCode>,
  b: (chunks: ReactNode) => <b className="font-semibold">{chunks}</b>,
}
