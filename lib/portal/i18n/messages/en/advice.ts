export const advice = {
  unknownName: {
    cause: 'The host name is not in DNS',
    fix: 'Check its spelling, that the domain has not expired, and that it has a public A or AAAA record.',
  },
  dnsFailure: {
    cause: 'DNS did not answer for this host',
    fix: 'This often passes by itself. If it lasts, check the domain’s name servers and its DNSSEC records.',
  },
  privateAddress: {
    cause: 'The host leads to a private address',
    fix: 'We do not connect to <code>{ip}</code>. Every A and AAAA record of the name must be public. To get events on your own computer, use <code>whiteboard listen</code>.',
  },
  certificateExpired: {
    cause: 'The certificate has expired',
    fix: 'Renew it, for instance with <code>certbot renew</code>, and reload the web server so that it serves the new one.',
  },
  incompleteChain: {
    cause: 'The intermediate certificate is missing',
    fix: 'A browser finds it by itself, so the site may look fine. Serve the whole chain from a public authority: in nginx, point <code>ssl_certificate</code> at <code>fullchain.pem</code>, not <code>cert.pem</code>.',
  },
  untrustedCertificate: {
    cause: 'The certificate is not one that we trust',
    fix: 'It is self-signed, or its authority is not in the public root lists. Get one from a public authority such as Let’s Encrypt, and serve its whole chain.',
  },
  certificateForAnotherHost: {
    cause: 'The certificate is for another host',
    fix: 'Issue one that names this exact host, minding <code>www</code>, or change the URL to a name that it covers.',
  },
  handshake: {
    cause: 'The TLS handshake failed',
    fix: 'Check that this port serves HTTPS and not plain HTTP, with TLS 1.2 or later and a valid certificate, and that it asks for no client certificate.',
  },
  refused: {
    cause: 'Nothing is listening on that port',
    fix: 'The server refused the connection. Start the web server, and check the port in the URL.',
  },
  dropped: {
    cause: 'The connection ended with no HTTP answer',
    fix: 'The handler may have crashed, or a proxy cut the request off. Look in both logs at the time of this attempt.',
  },
  unreachable: {
    cause: 'We could not connect to the server',
    fix: 'Check that it is up, that DNS points at it, and that no firewall or country filter drops our connections.',
  },
  slowHandler: {
    cause: 'Your server took too long to answer',
    fix: 'Store the event, answer 204 at once, and do the work in a background queue. The handler may still have finished, so drop repeats by <code>id</code>.',
  },
  redirect: {
    cause: 'The URL redirects, and we do not follow redirects',
    fix: 'It points to <code>{location}</code>. If your handler is there, make that the endpoint’s URL.',
  },
  trailingSlash: {
    cause: 'The URL redirects because of a trailing slash',
    fix: 'We do not follow redirects. Change the endpoint’s URL to <code>{location}</code>.',
  },
  loginRedirect: {
    cause: 'The URL redirects to a sign-in page',
    fix: 'It points to <code>{location}</code>. Take this route out from behind sign-in: the signature already proves who is calling.',
  },
  djangoCsrf: {
    cause: 'CSRF protection refused the request',
    fix: 'A webhook has no CSRF token, and its signature does that job. Exempt this route: in Django, put <code>@csrf_exempt</code> on the view.',
  },
  laravelCsrf: {
    cause: 'Laravel’s CSRF protection refused the request',
    fix: 'Move the route to <code>routes/api.php</code>, or add its path to the CSRF middleware’s exceptions.',
  },
  allowedHosts: {
    cause: 'Django does not seem to know this host',
    fix: 'Add the host to <code>ALLOWED_HOSTS</code>, and see that your proxy passes the <code>Host</code> header on.',
  },
  botProtection: {
    cause: 'Bot protection stopped the request',
    fix: 'It never reached your handler. Add a rule to your firewall or CDN that lets POST requests to this path through with no challenge.',
  },
  passwordWall: {
    cause: 'The web server asks for a password',
    fix: 'Put the user and password in the URL, as <code>https://user:password@host/path</code>, or lift the password from this path.',
  },
  signature: {
    cause: 'A {status} usually means that the signature did not match',
    fix: 'Use this endpoint’s whole secret, with its prefix. Verify the raw body, before any JSON parsing (in Express, <code>express.raw</code>). Check that your server’s clock is right to within 5 minutes.',
  },
  notFound: {
    cause: 'There is no handler at this path',
    fix: 'Compare the URL with your route, trailing slash included. See that the route takes POST and has been deployed.',
  },
  wrongMethod: {
    cause: 'The route does not take POST',
    fix: 'Every event is a POST request. Allow that method on this path.',
  },
  rateLimited: {
    cause: 'Your server is limiting our requests',
    fix: 'We slow down to the pace that it takes, and honour <code>Retry-After</code> for up to an hour. To get events sooner, raise the rate limit for this path.',
  },
  appDown: {
    cause: 'The application behind your web server is not answering',
    fix: 'A {status} usually comes from a proxy while the application is stopped, restarting or overloaded. Check that it is running.',
  },
  serverError: {
    cause: 'Your handler failed',
    fix: 'Look in its log at the time of this attempt. Common causes: the secret is not set, the <code>id</code> does not fit a 32-bit column, or a repeat breaks a unique index.',
  },
  otherStatus: {
    cause: 'Your server answered {status}',
    fix: 'Only 2xx counts as delivered. Answer 204 once the event is stored, also for a repeat or a type that you do not use.',
  },
}
