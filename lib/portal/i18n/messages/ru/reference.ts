import type { reference as en } from '../en/reference'

export const reference: typeof en = {
  required: 'обязательное',
  example: 'Пример',
  events: {
    title: 'Каталог событий',
    description:
      'Что и когда мы отправляем. Чтобы опробовать любое событие на своём сервере, <link>добавьте эндпоинт-песочницу</link>.',
    envelope: 'Общие поля',
    envelopeText:
      'Событие может прийти дважды, а порядок соблюдается, только если это включено у эндпоинта. Незнакомые типы и поля пропускайте.',
    fields: {
      id: 'Растёт и не повторяется. Храните его в 64-битном поле и отбрасывайте по нему повторы.',
      type: 'Один из типов ниже.',
      created_at: 'Когда произошло событие, в UTC. Упорядочивайте по нему, затем по <code>id</code>.',
      data: 'Поля, свои у каждого типа.',
    },
    trigger: 'Отправить этот пример на свой компьютер',
    deliveries: 'Доставки',
  },
  api: {
    title: 'Справочник API',
    description: 'Всё, что можно сделать с вебхуками в кабинете, доступно и вашему бэкенду.',
    openapi: 'Схема OpenAPI',
    basics: 'Основное',
    baseUrl: 'Базовый адрес',
    auth: 'Аутентификация',
    authText:
      '<code>Authorization: Bearer wbk_…</code> с <link>ключом из настроек</link>. В примерах он берётся из <code>WB_API_KEY</code>.',
    errors: 'Ошибки',
    errorsText:
      '<code>application/problem+json</code>: постоянный код в <code>code</code>, пояснение в <code>detail</code> и неверные поля в <code>errors</code>.',
    limits: 'Лимиты',
    limitsText:
      '{calls} запросов в секунду и {tests} тестов или проверок в минуту. Сверх этого отвечаем 429 с <code>Retry-After</code>.',
    repeats: 'Безопасные повторы',
    repeatsText:
      'Запрос, который что-то создаёт, принимает заголовок <code>Idempotency-Key</code>, например UUID. В течение {hours} ч повтор с тем же ключом получает первый ответ и ничего не создаёт.',
    idFrom: 'Сначала запишите в <code>{variable}</code> значение <code>id</code> из ответа <code>GET {list}</code>.',
    noKey: 'Ключу API этот вызов недоступен. Это делает владелец в <link>настройках</link>.',
    parameters: 'Параметры',
    body: 'Тело запроса',
    answer: 'Ответ: {status}',
    file: 'Файл.',
    noBody: 'Без тела.',
    event: 'Событие, как в <link>каталоге</link>.',
  },
}
