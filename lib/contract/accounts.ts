import { z } from 'zod'
import { accountLimits } from './account-limits'
import { keyword, text, time } from './fields'
import { keySchema } from './keys'
import { partnerRoles } from './permissions'

const LONGEST_EMAIL = 254
// Letters of any script, and nothing that a mail header reads as a separator, comment or quote.
const EMAIL = /^[\p{L}\p{N}.!#$%&'*+/=?^_`{|}~-]+@[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)*$/u

export const email = z
  .string()
  .trim()
  .toLowerCase()
  .normalize()
  .max(LONGEST_EMAIL, { abort: true })
  .refine((value) => EMAIL.test(value), 'must be one email address, such as dev@school.example')
  .meta({ example: 'dev@school.example' })

/** Keyboards spell "й" in two ways, and a pasted password often brings a space with it. */
export const password = text.trim().normalize('NFKC')

export const newPassword = password.min(accountLimits.shortestPassword)

/** An app's code or a recovery code. Both are shown in groups, and a copied one may bring invisible marks. */
export const oneTimeCode = text
  .normalize('NFKC')
  .toLowerCase()
  .overwrite((code) => code.replace(/[^\p{L}\p{N}]/gu, ''))

export const ownCode = oneTimeCode
  .optional()
  .describe('From your app, or a recovery code. Required if you have a second factor.')

export const mailLanguage = keyword(['en', 'ru'])

export const linkToken = text.trim()

export const linkSchema = z.object({ url: z.string().describe('Works once.'), expires_at: time })

export const mailOutcome = z.object({
  mailed: z.boolean().describe('Whether the mail server took the mail.'),
  mail_queued: z.boolean().describe('True if it has not taken it yet, and we go on trying.'),
})

export const invitationSchema = linkSchema.extend(mailOutcome.shape)

/** An operator's key for a partner names that partner. */
const madeKey = keySchema.extend({ partner: z.object({ id: z.string(), name: z.string() }).optional() }).loose()

export const personSchema = z.object({
  id: z.string(),
  email: z.string(),
  status: z.enum(['active', 'invited']),
  created_at: time,
  expires_at: time.nullable().describe('When the invitation lapses.'),
  second_factor: z.boolean(),
  keys: z.array(madeKey).describe('The keys that this person made, or that were made with those.'),
})

export const teammateSchema = personSchema.extend({ role: z.enum(partnerRoles) }).meta({ id: 'Teammate' })

export type Link = z.infer<typeof linkSchema>
export type Teammate = z.infer<typeof teammateSchema>
