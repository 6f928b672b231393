import { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import { CodeBlock } from '@/lib/portal/ui/code-block'
import { Disclosure } from '@/lib/portal/ui/disclosure'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Notice } from '@/lib/portal/ui/notice'
import { linkTo } from '@/lib/portal/ui/text-link'
import { ContractText } from './contract-text'
import type { DescribedOperation } from './describe-operations'
import { FieldList } from './field-list'

const methodColours: Record<string, string> = { GET: 'text-accent', POST: 'text-success', DELETE: 'text-danger' }

export function OperationRow({ operation }: { operation: DescribedOperation }) {
  const t = useTranslations('reference')
  const roles = useTranslations('roles')
  const { method, path, summary, description, parameters, body, answer, example, idSource } = operation
  const otherAnswer = operation.answersWithFile ? 'api.file' : 'api.noBody'
  return (
    <Disclosure
      summary={
        <>
          <code className="text-code flex gap-2 md:w-80">
            <span className={`w-13 shrink-0 font-semibold ${methodColours[method] ?? 'text-warning'}`}>{method}</span>
            <span className="wrap-anywhere">{path}</span>
          </code>
          <span className="text-muted max-md:w-full">
            <ContractText text={summary} />
          </span>
        </>
      }
    >
      {description && (
        <p>
          <ContractText text={description} />
        </p>
      )}
      <p className="text-muted">
        {roles('allowed', { roles: operation.roles.map((role) => roles(`names.${role}`)).join(', ') })}
      </p>
      {example ? (
        <>
          {idSource && <p className="text-muted">{t.rich('api.idFrom', { ...richTags, ...idSource })}</p>}
          <CodeBlock title={t('example')} language="bash" code={example} />
        </>
      ) : (
        <Notice>{t.rich('api.noKey', { link: linkTo('/settings') })}</Notice>
      )}
      <div className="grid grid-cols-1 items-start gap-x-10 gap-y-5 md:grid-cols-2">
        <div className="space-y-5 empty:hidden">
          {parameters.length > 0 && (
            <Part title={t('api.parameters')}>
              <FieldList fields={parameters} />
            </Part>
          )}
          {body.length > 0 && (
            <Part title={t('api.body')}>
              <FieldList fields={body} />
            </Part>
          )}
        </div>
        <Part title={t('api.answer', { status: operation.status })}>
          {answer.length > 0 ? (
            <FieldList fields={answer} />
          ) : (
            <p className="text-muted">
              {t.rich(operation.answersWithEvent ? 'api.event' : otherAnswer, { link: linkTo('/events') })}
            </p>
          )}
        </Part>
      </div>
    </Disclosure>
  )
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div>
      <h3 className="mb-2 border-b pb-2 font-semibold">{title}</h3>
      {children}
    </div>
  )
}
