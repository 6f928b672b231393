import { useTranslations } from 'next-intl'
import { npmInstall } from '@/lib/portal/snippets/install-commands'
import { CodeBlock } from '@/lib/portal/ui/code-block'
import { Disclosure } from '@/lib/portal/ui/disclosure'
import { richTags } from '@/lib/portal/ui/inline-code'
import { linkTo } from '@/lib/portal/ui/text-link'

export function ListenLocally({ publicUrl }: { publicUrl: string }) {
  const t = useTranslations('portal.firstRun.listen')
  const commands = [
    npmInstall(publicUrl, '--global'),
    `export WB_API_URL="${publicUrl}" WB_API_KEY=wbk_...`,
    'whiteboard listen --forward-to http://localhost:8000/hooks/whiteboard',
  ]
  return (
    <Disclosure summary={t('summary')} className="overflow-clip rounded-lg border">
      <p className="text-muted">{t.rich('text', { ...richTags, link: linkTo('/settings') })}</p>
      <CodeBlock wrap language="bash" code={commands.join('\n')} />
    </Disclosure>
  )
}
