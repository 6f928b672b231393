import type { attempt as en } from '../en/attempt'

export const attempt: typeof en = {
  headers: 'Основные заголовки ответа',
  requests: '{count} запроса',
  repeated: {
    closed_connection: 'Keep-alive-соединение оказалось закрытым, и мы повторили запрос в новом.',
    other_secret: 'Запрос был отклонён, пока действовали два секрета, и мы повторили его со старой подписью в конце.',
    shown: 'Показан последний запрос.',
  },
  stages: {
    title: 'Этапы',
    name: 'DNS-запрос',
    connection: 'Соединение',
    handshake: 'TLS',
    request: 'Запрос',
    answer: 'Ответ',
    failed: '(ошибка)',
    notReached: 'не начат',
  },
  advice: {
    apply: 'Заменить адрес на этот',
    applied: 'Сохранено. Следующая попытка уйдёт на новый адрес.',
    settings: 'Открыть настройки эндпоинта',
    moved: 'После этой попытки адрес эндпоинта изменился.',
  },
}
