'use client'

import { useTranslations } from 'next-intl'
import { useState } from 'react'
import type { Snippet } from '@/lib/portal/snippets/load-snippets'
import { CodeBlock } from '@/lib/portal/ui/code-block'
import { Segmented } from '@/lib/portal/ui/segmented'

const stacks: Record<Snippet['id'], { name: string; file: string }> = {
  node: { name: 'Node.js', file: 'server.mjs' },
  django: { name: 'Django', file: 'urls.py' },
  php: { name: 'PHP', file: 'webhook.php' },
}

export function Snippets({ snippets }: { snippets: Snippet[] }) {
  const t = useTranslations('endpoints.snippets')
  const [stack, setStack] = useState<Snippet['id']>('node')
  const snippet = snippets.find(({ id }) => id === stack)
  return (
    <div className="space-y-3">
      <Segmented
        label={t('stack')}
        value={stack}
        onChange={setStack}
        options={snippets.map(({ id }) => ({ value: id, label: stacks[id].name }))}
      />
      {snippet?.install && <CodeBlock wrap language="bash" code={snippet.install} />}
      {snippet && <CodeBlock title={stacks[stack].file} language={snippet.language} code={snippet.code} />}
    </div>
  )
}
