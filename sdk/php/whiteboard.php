<?php

/**
 * Returns the event, or null if the request is forged, stale or malformed. For PHP 7.4 and later.
 * Throws only on a mistake in the calling code, or if a genuine event's id is too large for this PHP.
 *
 * @param ?string $header The value of X-Whiteboard-Signature.
 * @param mixed $body The body as it arrived, before json_decode.
 * @param ?int $now The time to judge by, in Unix seconds. For tests.
 * @return ?array{id: int, type: string, created_at: string, data: array<string, mixed>}
 */
function whiteboard_parse_webhook(?string $secret, ?string $header, $body, ?int $now = null): ?array
{
    $secret = preg_replace('/^[\s\x{FEFF}]+|\s+$/u', '', $secret ?? '');
    if (!$secret) {
        throw new InvalidArgumentException('Set WB_WEBHOOK_SECRET to the webhook secret (whsec_...).');
    }
    if ($body && !is_string($body)) {
        throw new InvalidArgumentException("Pass the raw body: file_get_contents('php://input').");
    }
    if (!$body || !preg_match('/(?:^|,)\s*t=(\d{1,15})\s*(?:,|$)/', $header ?? '', $time)) {
        return null;
    }
    // Not parse_str, which keeps only the last v1: there are two while a secret is rotated.
    preg_match_all('/(?:^|,)\s*v1=([\da-fA-F]{64})\s*(?=,|$)/', $header, $signatures);
    $expected = hash_hmac('sha256', "$time[1].$body", $secret);
    $matching = array_filter($signatures[1], fn (string $v1): bool => hash_equals($expected, strtolower($v1)));
    if (!$matching || abs(($now ?? time()) - (int) $time[1]) > 300) {
        return null;
    }
    $event = json_decode($body, true);
    if (is_float($event['id'] ?? null) && $event['id'] > PHP_INT_MAX) {
        throw new OverflowException('This event id needs a 64-bit build of PHP.');
    }
    return is_int($event['id'] ?? null) && is_string($event['type'] ?? null)
        && is_string($event['created_at'] ?? null) && is_array($event['data'] ?? null) ? $event : null;
}
