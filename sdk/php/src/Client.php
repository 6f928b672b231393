<?php

declare(strict_types=1);

namespace WhiteboardStudio\Partner;

use DateTimeInterface;
use Generator;
use RuntimeException;

/**
 * Calls the partner API. A refused call throws ApiException, and a failure of the network RuntimeException.
 *
 * @phpstan-type Event array{id: int, type: string, created_at: string, data: array<string, mixed>}
 * @phpstan-type Delivery array{
 *     id: int, event_id: int, endpoint_id: string, type: string, status: 'pending'|'delivered'|'undelivered'|'cancelled',
 *     attempt_count: int, next_attempt_at: ?string, waiting_for: ?int, blocked_by: ?array{delivery_id: int, event_id: int}
 * }
 */
final class Client
{
    private const PAGE = 1000;
    private const WAIT_SECONDS = 30;
    private const LONGEST_PAUSE_SECONDS = 30;
    private const FILE_TYPES = ['csv' => 'text/csv', 'xlsx' => 'spreadsheetml'];

    private Connection $api;

    /** The arguments default to WB_API_URL and WB_API_KEY. */
    public function __construct(?string $baseUrl = null, ?string $apiKey = null)
    {
        $this->api = new Connection($baseUrl, $apiKey);
    }

    /**
     * Every kept event above the id $after, by rising id. It ends when it has caught up.
     *
     * @param int|numeric-string $after
     * @param ?string $type Added types come only if this names one, or is `*`.
     * @param bool $follow Never ends: gives each new event as it comes, and outlasts the service's outages.
     * @return Generator<int, Event>
     */
    public function events($after = 0, ?string $type = null, bool $follow = false): Generator
    {
        $query = ['after' => $after, 'type' => $type, 'limit' => self::PAGE];
        // A failure of the first call is thrown, so that a wrong address is not taken for an outage.
        $page = $this->api->getJson('/events', $query);
        while ($follow || $page['data']) {
            // Not `yield from`, whose keys start again with each page, so that iterator_to_array() loses events.
            foreach ($page['data'] as $event) {
                yield $event;
            }
            $query['after'] = $page['next_after'];
            $page = $follow ? $this->waitForFeed($query) : $this->api->getJson('/events', $query);
        }
    }

    /**
     * @param array<string, mixed> $query
     * @return array<string, mixed>
     */
    private function waitForFeed(array $query): array
    {
        for ($pause = 1;; $pause = min($pause * 2, self::LONGEST_PAUSE_SECONDS)) {
            try {
                return $this->api->getJson('/events', $query + ['wait' => self::WAIT_SECONDS]);
            } catch (RuntimeException $error) {
                if ($error instanceof ApiException && $error->status !== 429 && $error->status < 500) {
                    throw $error;
                }
            }
            sleep($pause);
        }
    }

    /**
     * The events that no earlier loop over this file has finished with.
     * An event's id is saved when the loop asks for the next, so one that throws or breaks comes again.
     *
     * @return Generator<int, Event>
     */
    public function newEvents(string $cursorFile, ?string $type = null, bool $follow = false): Generator
    {
        $after = CursorFile::read($cursorFile);
        // A file that cannot be written fails here, before any event is handled.
        CursorFile::write($cursorFile, $after);
        foreach ($this->events($after, $type, $follow) as $event) {
            yield $event;
            CursorFile::write($cursorFile, (string) $event['id']);
        }
    }

    /**
     * The addresses and CIDR ranges that webhooks come from. Empty if they are not fixed.
     *
     * @return list<string>
     */
    public function sourceIps(): array
    {
        return $this->api->getJson('/source-ips')['data'];
    }

    /**
     * The first two are null for a partner whose minutes are not metered.
     *
     * @return array{balance_seconds: ?int, balance_minutes: ?int, open_session_seconds: int}
     */
    public function balance(): array
    {
        return $this->api->getJson('/balance');
    }

    /**
     * The entries, newest first. `q` is a `lesson_id`, `external_id` or `reference`.
     *
     * @param array{since?: DateTimeInterface|string, until?: DateTimeInterface|string, kind?: string, q?: string} $filter
     * @return Generator<int, array<string, mixed>>
     */
    public function ledger(array $filter = []): Generator
    {
        return $this->readPages('/ledger', $filter);
    }

    /**
     * Newest event first. `q` is an event's id, a `lesson_id` or an `external_id`.
     *
     * @param array{status?: string, endpoint_id?: string, q?: string} $filter
     * @return Generator<int, Delivery>
     */
    public function deliveries(array $filter = []): Generator
    {
        return $this->readPages('/deliveries', $filter);
    }

    /**
     * Cancels a pending delivery, which lets the next in its line go.
     *
     * @return Delivery
     */
    public function skipDelivery(int $id): array
    {
        return $this->api->post("/deliveries/$id/skip");
    }

    /** @param array<string, mixed> $filter */
    private function readPages(string $path, array $filter): Generator
    {
        do {
            $page = $this->api->getJson($path, $filter + ['limit' => self::PAGE]);
            foreach ($page['data'] as $entry) {
                yield $entry;
            }
            $filter['cursor'] = $page['next_cursor'];
        } while ($page['next_cursor'] !== null);
    }

    /**
     * @param string $month Written `2027-01`.
     * @param ?string $timeZone An IANA name, by default your own.
     * @return array{
     *     month: string, time_zone: string, since: string, until: string, final: bool, opening_seconds: int,
     *     top_up_seconds: int, adjustment_seconds: int, charged_seconds: int, closing_seconds: int, sessions: int,
     *     counted_seconds: int, uncovered_seconds: int, unmetered_seconds: int, minutes: int,
     *     minutes_by_mode: array{full: int, board: int}
     * }
     */
    public function statement(string $month, ?string $timeZone = null): array
    {
        return $this->api->getJson('/statements/' . rawurlencode($month), ['time_zone' => $timeZone]);
    }

    /**
     * The bytes of a file with the month's totals and entries.
     *
     * @param 'csv'|'xlsx' $format
     * @param 'en'|'ru'|null $language
     */
    public function exportStatement(
        string $month,
        string $format = 'csv',
        ?string $timeZone = null,
        ?string $language = null
    ): string {
        $query = ['format' => $format, 'time_zone' => $timeZone, 'language' => $language];
        return $this->api->call('GET', '/statements/' . rawurlencode($month) . '/export', $query, self::FILE_TYPES[$format] ?? '/');
    }
}
