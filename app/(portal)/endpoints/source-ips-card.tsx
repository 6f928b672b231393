import { getTranslations } from 'next-intl/server'
import { Card } from '@/lib/portal/ui/card'
import { CopyButton } from '@/lib/portal/ui/copy-button'
import { runtime } from '@/lib/system/runtime'

export async function SourceIpsCard() {
  const t = await getTranslations('sourceIps')
  const { egressIps } = runtime().settings
  if (!egressIps.length) return null
  return (
    <Card
      title={t('title')}
      description={t('description')}
      actions={<CopyButton text={egressIps.join('\n')} label={t('copy')} />}
    >
      <ul className="text-code flex flex-wrap gap-x-6 gap-y-1">
        {egressIps.map((address) => (
          <li key={address} className="min-w-0 break-all">
            <code>{address}</code>
          </li>
        ))}
      </ul>
    </Card>
  )
}
