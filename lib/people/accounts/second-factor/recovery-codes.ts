import { customAlphabet } from 'nanoid'
import { accountLimits } from '@/lib/contract/account-limits'
import { hashToken } from '@/lib/system/tokens'

/** 120 bits, so that a plain hash keeps it safe. No letter looks like a digit. */
const randomCode = customAlphabet('0123456789abcdefghjkmnpqrstvwxyz', 24)

/** Takes a code in lower case with no separators. From paper, a 0 may be read as "o" and a 1 as "i" or "l". */
export const hashRecoveryCode = (code: string) => hashToken(code.replaceAll('o', '0').replace(/[il]/g, '1'))

export function newRecoveryCodes() {
  const codes = Array.from({ length: accountLimits.recoveryCodes }, () => randomCode())
  return { shown: codes.map((code) => code.match(/.{4}/g)!.join('-')), hashes: codes.map(hashRecoveryCode) }
}
