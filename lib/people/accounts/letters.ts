import type { Link } from '@/lib/contract/accounts'
import { inUtc, oneLine, type Letter } from '@/lib/people/mail/send-mail'

// A letter may wait in the queue, so it says when its link ends, and not how long it lasts.

/** With no partner, it invites an operator. */
export function invitationLetter(
  language: string | undefined,
  partnerName: string | null,
  { url, expires_at }: Link,
): Letter {
  const partner = partnerName === null ? null : oneLine(partnerName)
  if (language === 'ru') {
    const team = partner === null ? 'операторов' : `партнёра «${partner}»`
    return {
      subject: `Приглашение в кабинет вебхуков: ${partner ?? 'консоль оператора'}`,
      text: `Вас пригласили в кабинет вебхуков Whiteboard Studio, в команду ${team}.

Откройте ссылку и придумайте пароль или войдите в свой аккаунт:
${url}

Ссылка действует до ${inUtc(expires_at)} и сработает один раз. Если вы не ждали приглашения, просто удалите это письмо.`,
    }
  }
  const place = partner === null ? 'webhook console, as an operator' : `webhook portal of ${partner}`
  return {
    subject: `Join ${partner ?? 'the operators'} on Whiteboard Studio Webhooks`,
    text: `You are invited to the Whiteboard Studio ${place}.

Open this link and choose a password, or sign in to the account that you have:
${url}

It works once, until ${inUtc(expires_at)}. If you did not expect it, you need do nothing.`,
  }
}

export function resetLetter(language: string, { url, expires_at }: Link): Letter {
  if (language === 'ru') {
    return {
      subject: 'Сброс пароля в кабинете вебхуков Whiteboard Studio',
      text: `Чтобы задать новый пароль, откройте ссылку:
${url}

Она действует до ${inUtc(expires_at)} и сработает один раз. Если сброс запросили не вы, ничего делать не нужно: пароль останется прежним.`,
    }
  }
  return {
    subject: 'Reset your Whiteboard Studio Webhooks password',
    text: `Open this link to choose a new password:
${url}

It works once, until ${inUtc(expires_at)}. If you did not ask for it, you need do nothing: your password stays as it is.`,
  }
}
