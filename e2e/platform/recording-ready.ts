/** The definition of a type that a platform might add. */
export const recordingReady = {
  description: { en: 'The recording of a lesson can be watched.', ru: 'Запись урока можно смотреть.' },
  schema: {
    type: 'object',
    properties: {
      lesson_id: { type: 'string' },
      url: { $ref: '#/$defs/link', description: 'Works for a week.' },
      seconds: { type: 'integer', minimum: 0 },
    },
    required: ['lesson_id', 'url'],
    additionalProperties: false,
    $defs: { link: { type: 'string', format: 'uri' } },
  },
  example: { lesson_id: 'sample-lesson', url: 'https://studio.test/recordings/1' },
}
