import { useLocale } from 'next-intl'
import { contractInRussian } from '@/lib/portal/i18n/contract-in-russian'
import { InlineCode } from '@/lib/portal/ui/inline-code'

/** A sentence of the API's description, in the reader's language, with its `code` spans. */
export function ContractText({ text, idle = '{idle}' }: { text: string; idle?: string }) {
  const translated = useLocale() === 'ru' && Object.hasOwn(contractInRussian, text) ? contractInRussian[text]! : text
  return translated
    .replace('{idle}', idle)
    .split('`')
    .map((part, index) => (index % 2 ? <InlineCode key={index}>{part}</InlineCode> : part))
}
