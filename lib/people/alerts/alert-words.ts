const en = {
  failing: {
    subject: 'Webhooks are failing',
    lead: 'Your endpoint is not taking webhooks from Whiteboard Studio. We retry each event until its attempts run out, and will write when it works again.',
    action: 'See what your server answered, and how to fix it:',
  },
  undelivered: {
    subject: 'Webhooks were not delivered',
    lead: 'Some events from Whiteboard Studio have used up all their attempts, so we no longer retry them. They are kept for you to recover.',
    action: 'Fix the cause, then send the missed events again from here:',
  },
  recovered: {
    subject: 'Webhooks are working again',
    lead: 'Your endpoint is taking webhooks from Whiteboard Studio again. Events that still wait will arrive at their next attempt.',
    action: 'To get every missed event now, recover them from here:',
  },
  oldSecret: {
    subject: 'Your server still uses the old signing secret',
    lead: 'The signing secret of your endpoint was rotated, but your server took the last webhook from Whiteboard Studio only with the old one. Once that ends, it will refuse every event.',
    action: 'Put the new secret on your server. You can see it here, or keep the old one longer:',
    ends: 'The old secret works until',
  },
  stillOwed: 'Undelivered events will not arrive by themselves.',
  partner: 'Partner',
  endpoint: 'Endpoint',
  since: 'Failures began',
  lastError: 'Last error',
  pending: 'Waiting',
  givenUp: 'Undelivered',
  firstMissed: 'The first of them is from',
  firstErased: 'It can be recovered until',
  errors: {
    http_status: 'the server refused the request',
    redirect: 'a redirect, which we do not follow',
    timeout: 'no answer in time',
    dns: 'the host name was not found in DNS',
    blocked_address: 'the host leads to a private address',
    connection: 'the connection failed',
    tls: 'the certificate or the TLS handshake is not valid',
  },
  footer: 'Choose who gets these alerts:',
}

const ru: typeof en = {
  failing: {
    subject: 'Вебхуки не доходят',
    lead: 'Ваш эндпоинт не принимает вебхуки Whiteboard Studio. Мы повторяем каждое событие, пока не закончатся попытки, и напишем, когда он заработает.',
    action: 'Что ответил ваш сервер и как это исправить:',
  },
  undelivered: {
    subject: 'Есть недоставленные вебхуки',
    lead: 'У части событий Whiteboard Studio закончились попытки, сами мы их больше не отправим. События сохранены, их можно дослать.',
    action: 'Устраните причину и дошлите пропущенные события:',
  },
  recovered: {
    subject: 'Вебхуки снова доходят',
    lead: 'Ваш эндпоинт снова принимает вебхуки Whiteboard Studio. События из очереди придут со следующей попыткой.',
    action: 'Чтобы не ждать, дошлите все пропущенные события сразу:',
  },
  oldSecret: {
    subject: 'На вашем сервере всё ещё старый секрет подписи',
    lead: 'Секрет подписи вашего эндпоинта сменили, но последний вебхук Whiteboard Studio сервер принял только со старым. Когда тот истечёт, сервер начнёт отклонять все события.',
    action: 'Замените секрет на сервере. Посмотреть новый или продлить старый можно здесь:',
    ends: 'Старый секрет действует до',
  },
  stillOwed: 'Недоставленные события сами не придут.',
  partner: 'Партнёр',
  endpoint: 'Эндпоинт',
  since: 'Начало сбоя',
  lastError: 'Последняя ошибка',
  pending: 'В очереди',
  givenUp: 'Не доставлено',
  firstMissed: 'Первое из них',
  firstErased: 'Его можно дослать до',
  errors: {
    http_status: 'сервер отклонил запрос',
    redirect: 'редирект (по редиректам мы не переходим)',
    timeout: 'сервер не ответил вовремя',
    dns: 'имя хоста не найдено в DNS',
    blocked_address: 'хост ведёт во внутреннюю сеть',
    connection: 'не удалось соединиться',
    tls: 'ошибка сертификата или TLS-рукопожатия',
  },
  footer: 'Кому приходят эти оповещения:',
}

export const alertWords = { en, ru }
