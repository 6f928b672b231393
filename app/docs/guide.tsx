import type { ComponentProps, ReactElement } from 'react'
import Markdown, { type Components } from 'react-markdown'
import rehypeSlug from 'rehype-slug'
import remarkGfm from 'remark-gfm'
import { CodeBlock } from '@/lib/portal/ui/code-block'
import type { Language } from '@/lib/portal/ui/highlight'
import { InlineCode } from '@/lib/portal/ui/inline-code'

function Fence({ children }: ComponentProps<'pre'>) {
  const { className, children: code } = (children as ReactElement<{ className: string; children: string }>).props
  const language = className.replace('language-', '') as Language | 'text'
  return (
    <CodeBlock code={code.trimEnd()} language={language === 'text' ? undefined : language} wrap={language === 'text'} />
  )
}

const components: Components = {
  h1: ({ node, ...props }) => <h1 {...props} className="text-3xl font-semibold tracking-tight" />,
  h2: ({ node, ...props }) => <h2 {...props} className="mt-8 border-t pt-8 text-xl font-semibold tracking-tight" />,
  h3: ({ node, ...props }) => <h3 {...props} className="mt-4 text-base font-semibold" />,
  h4: ({ node, ...props }) => <h4 {...props} className="text-muted mt-2 font-semibold" />,
  a: ({ node, ...props }) => <a {...props} className="link" />,
  strong: ({ node, ...props }) => <strong {...props} className="font-semibold" />,
  ul: ({ node, ...props }) => <ul {...props} className="list-disc space-y-1.5 pl-5" />,
  ol: ({ node, ...props }) => <ol {...props} className="list-decimal space-y-1.5 pl-5" />,
  table: ({ node, ...props }) => (
    <div tabIndex={0} className="overflow-x-auto rounded-lg border">
      <table {...props} className="w-full min-w-lg text-left text-sm [&_code]:whitespace-nowrap" />
    </div>
  ),
  th: ({ node, ...props }) => <th {...props} className="bg-canvas text-muted px-3 py-2 font-medium" />,
  td: ({ node, ...props }) => <td {...props} className="border-t px-3 py-2 align-top leading-6" />,
  code: ({ children }) => <InlineCode>{children}</InlineCode>,
  pre: Fence,
}

export function Guide({ markdown }: { markdown: string }) {
  return (
    <Markdown remarkPlugins={[remarkGfm]} rehypePlugins={[rehypeSlug]} components={components}>
      {markdown}
    </Markdown>
  )
}
