import { oneLine, type Letter } from '@/lib/people/mail/send-mail'

export function invitationLetter(language: string, partnerName: string, url: string): Letter {
  const partner = oneLine(partnerName)
  if (language === 'ru') {
    return {
      subject: `Приглашение в кабинет вебхуков: ${partner}`,
      text: `Вас пригласили в кабинет вебхуков Whiteboard Studio, в команду партнёра «${partner}».

Откройте ссылку и придумайте пароль:
${url}

Ссылка действует 7 дней и сработает один раз. Если вы не ждали приглашения, просто удалите это письмо.`,
    }
  }
  return {
    subject: `Join ${partner} on Whiteboard Studio Webhooks`,
    text: `You are invited to the Whiteboard Studio webhook portal of ${partner}.

Open this link and choose a password:
${url}

It works once, for 7 days. If you did not expect it, you need do nothing.`,
  }
}

export function resetLetter(language: string, url: string): Letter {
  if (language === 'ru') {
    return {
      subject: 'Сброс пароля в кабинете вебхуков Whiteboard Studio',
      text: `Чтобы задать новый пароль, откройте ссылку:
${url}

Она действует 2 часа и сработает один раз. Если сброс запросили не вы, ничего делать не нужно: пароль останется прежним.`,
    }
  }
  return {
    subject: 'Reset your Whiteboard Studio Webhooks password',
    text: `Open this link to choose a new password:
${url}

It works once, for 2 hours. If you did not ask for it, you need do nothing: your password stays as it is.`,
  }
}
