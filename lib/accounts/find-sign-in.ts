/** A signed-in browser. */
export interface SignIn {
  id: string
  /** `link` is a sign-in made by a portal link, which has no account. */
  kind: 'member' | 'link' | 'operator'
  email: string | null
  /** The partner whose portal this sign-in has open. Only an operator may have none. */
  partnerId: string | null
}

export const findSignIn: (cookieHeader: string) => Promise<SignIn | null> = async () => null
