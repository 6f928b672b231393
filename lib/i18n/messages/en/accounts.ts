export const accounts = {
  menu: {
    operator: 'Operator',
    byLink: 'Signed in by a link',
    console: 'Back to the console',
    signOut: 'Sign out',
    signOutFailed: 'You are still signed in: the service did not answer.',
  },
  fields: {
    email: 'Email',
    password: 'Password',
    newPassword: 'New password',
    passwordHint: 'At least {shortest} characters. A few words are best.',
    reveal: 'Show what is typed',
    badEmail: 'Enter one address, such as <code>dev@school.example</code>.',
    language: 'Language of the mail',
  },
  signIn: {
    title: 'Sign in',
    submit: 'Sign in',
    wrong: 'The email or the password is wrong.',
    throttled: 'Too many tries. Wait {minutes} minutes, or reset your password.',
    forgot: 'Forgot your password?',
    noAccount: 'No account? Ask a teammate to invite you, or open the portal from your Whiteboard Studio dashboard.',
  },
  forgot: {
    title: 'Reset your password',
    text: 'We will mail you a link with which to choose a new one.',
    submit: 'Send the link',
    sent: 'If this address has an account, a link is on its way. It works for 2 hours.',
    noMail: 'This service sends no mail. Ask its operator for a reset link.',
    operator: 'The operator gets one by running <code>reset-operator</code> on the server.',
    back: 'Back to sign-in',
  },
  link: {
    title: 'One-time link',
    invalid: 'Check the address, and use a password of at least {shortest} characters.',
    portal: {
      title: 'Open the webhook portal',
      text: 'This link signs you in to <partner></partner> for 8 hours. It works once.',
      submit: 'Open the portal',
    },
    invitation: {
      title: 'Join your team',
      text: 'You are invited to the webhook portal of <partner></partner>. Choose a password to join.',
      submit: 'Join',
    },
    reset: {
      title: 'Choose a new password',
      text: 'This signs you out everywhere else.',
      submit: 'Save and sign in',
    },
    setup: {
      title: 'Set up the operator',
      text: 'This account manages every partner. Choose the address and password that you will sign in with.',
      submit: 'Create the account',
    },
    operator: {
      title: 'Reset the operator',
      text: 'Choose a new password, and another address if you like. The operator is signed out everywhere else.',
      submit: 'Save and sign in',
    },
    spent: {
      title: 'This link no longer works',
      text: 'It has expired, was already used, or was not copied whole. Ask for a new one. If you used it in this browser, you may still be signed in.',
      action: 'Go to the portal',
    },
  },
}
