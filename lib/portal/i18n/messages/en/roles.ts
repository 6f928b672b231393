export const roles = {
  role: 'Role',
  actions: 'Actions',
  allowed: 'Roles: {roles}',
  names: {
    owner: 'Owner',
    developer: 'Developer',
    viewer: 'Viewer',
    accountant: 'Accountant',
    admin: 'Admin',
    support: 'Support',
  },
  abilities: {
    owner: 'Everything, the team and the time zone included.',
    developer: 'Endpoints, secrets, keys and alerts. Sees the team, and cannot change it.',
    viewer: 'Reads endpoints, deliveries, lessons and bills. No secrets and no changes.',
    accountant: 'Reads the balance and statements, and nothing about people.',
    admin: 'Everything, in every partner.',
    support: 'Reads, resends and has reset links mailed. No secrets, no changes to a balance, no erasing.',
  },
  change: {
    title: 'Change role',
    text: 'It applies to <code>{email}</code> at once, in open tabs too. Keys and secrets that they have seen keep working until you replace them.',
  },
  noAccess: {
    title: 'Your role does not open this page',
    text: 'If you need it, ask whoever manages your team to change your role.',
    action: 'Go to the start page',
  },
  account: { title: 'Account', text: 'You sign in as <code>{email}</code>.' },
  schools: {
    title: 'Your schools',
    description: 'Only you and the operators of this service see this list.',
    school: 'School',
    switch: 'Switch school',
    open: 'Open',
    leave: 'Leave',
    leaveTitle: 'Leave this team?',
    leaveText: 'You will need a new invitation to come back to {name}. Your other roles stay.',
    leaveLast: '{name} is your only school, so your account is erased too.',
  },
  invitation: {
    title: 'Join your team',
    submit: 'Join',
    toPartner: 'You are invited to the webhook portal of <partner></partner>. Your role: {role}.',
    toConsole: 'You are invited to the operator’s console. Your role: {role}.',
    choose: 'Choose a password to join.',
    accept: 'You will join with your account, <code>{email}</code>.',
    haveAccount: 'I already have an account',
    newAccount: 'Make a new account',
    replaces:
      'This replaces the account that has your address now. The new one gets none of its schools, and whoever made it is signed out.',
    signIn: {
      proved: 'Sign in as <code>{email}</code> to accept.',
      unproved:
        '<code>{email}</code> has an account, but nobody has proved the address. If you made it, sign in, and you keep its schools. If not, make a new one.',
      unknown:
        'This link cannot change an existing account: sign in as <code>{email}</code> to accept. If someone else has taken your address, use the link in our mail, or ask an admin of this service to invite you.',
    },
  },
  operators: {
    title: 'Operators',
    description: 'Who runs this service. Each has an account of their own, so the audit log says who did what.',
    list: 'People',
    removeTitle: 'Remove this operator?',
    removeText:
      '<code>{email}</code> loses the console at once, and the links that they made stop working. Keys and secrets that they have seen keep working until you replace them.',
  },
  mailReset: {
    title: 'Mail a reset link',
    text: 'The link goes to <code>{email}</code> alone, and works for 2 hours. The old password works until it is used.',
    submit: 'Send',
    mailed: 'The link is mailed',
    queued: 'The mail server has not taken it yet. We keep trying.',
    refused: 'The mail server refused this address.',
  },
}
