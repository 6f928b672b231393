import { inUtc, type Letter } from '@/lib/people/mail/send-mail'

/** Each has a subject and a sentence. */
const notices = {
  'password.changed': {
    en: ['Your password was changed', 'Your other sign-ins have ended.'],
    ru: ['Ваш пароль изменён', 'Сеансы на других устройствах завершены.'],
  },
  'password.reset': {
    en: ['Your password was changed by a link', 'Your earlier sign-ins have ended.'],
    ru: ['Ваш пароль изменён по ссылке', 'Прежние сеансы завершены.'],
  },
  'second_factor.added': {
    en: ['A second factor was added', 'Signing in now takes a code from your authenticator app.'],
    ru: ['Второй фактор включён', 'Теперь для входа нужен код из приложения-аутентификатора.'],
  },
  'second_factor.replaced': {
    en: ['Your second factor was replaced', 'The earlier app and recovery codes no longer work.'],
    ru: ['Второй фактор заменён', 'Прежнее приложение и резервные коды больше не действуют.'],
  },
  'second_factor.removed': {
    en: ['Your second factor was removed', 'Signing in now takes only the password.'],
    ru: ['Второй фактор отключён', 'Теперь для входа достаточно пароля.'],
  },
  'second_factor.cleared': {
    en: ['An operator cleared your second factor', 'Sign in with your password, and add it again.'],
    ru: ['Оператор сбросил ваш второй фактор', 'Войдите по паролю и включите его заново.'],
  },
  'second_factor.codes_renewed': {
    en: ['Your recovery codes were replaced', 'The earlier ones no longer work.'],
    ru: ['Резервные коды заменены', 'Прежние коды больше не действуют.'],
  },
  'second_factor.recovery_used': {
    en: ['A recovery code was used', 'If your phone is lost, replace your second factor.'],
    ru: ['Использован резервный код', 'Если телефон потерян, замените второй фактор.'],
  },
  'second_factor.locked': {
    en: ['Too many wrong codes', 'Someone who has your password, or a link that resets it, kept giving a wrong code.'],
    ru: [
      'Слишком много неверных кодов',
      'Кто-то, у кого есть ваш пароль или ссылка для его сброса, несколько раз подряд ввёл неверный код.',
    ],
  },
} as const

export type Noticed = keyof typeof notices

export function noticeLetter(
  to: { email: string; locale: string },
  what: Noticed,
  at: Date,
  publicUrl: string,
): Letter {
  if (to.locale === 'ru') {
    const [subject, more] = notices[what].ru
    return {
      subject: `${subject}: кабинет вебхуков Whiteboard Studio`,
      text: `${subject}. ${more}

Аккаунт: ${to.email}
Время: ${inUtc(at)}

Если вы этого не ждали, смените пароль и сообщите оператору сервиса. Настройки входа:
${publicUrl}/account`,
    }
  }
  const [subject, more] = notices[what].en
  return {
    subject: `${subject}: Whiteboard Studio Webhooks`,
    text: `${subject}. ${more}

Account: ${to.email}
Time: ${inUtc(at)}

If you did not expect this, change your password and tell the service's operator. Your sign-in settings:
${publicUrl}/account`,
  }
}
