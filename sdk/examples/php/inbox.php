<?php

/** Opens the database. It lies outside public/, so that the web server never serves it. */
function open_inbox(): PDO
{
    $inbox = new PDO('sqlite:' . __DIR__ . '/inbox.sqlite3', null, null, [PDO::ATTR_ERRMODE => PDO::ERRMODE_EXCEPTION]);
    $inbox->exec(
        'CREATE TABLE IF NOT EXISTS events (
            id BIGINT PRIMARY KEY,
            created_at TEXT NOT NULL,
            body TEXT NOT NULL,
            handled BOOLEAN NOT NULL DEFAULT 0
        );
        CREATE INDEX IF NOT EXISTS waiting_events ON events (handled, created_at, id)'
    );
    return $inbox;
}

/**
 * Keeps an event for the worker. The primary key drops a repeat, even one that races the first request.
 *
 * @param array{id: int, created_at: string} $event
 */
function store_event(array $event, string $body): void
{
    open_inbox()
        ->prepare('INSERT OR IGNORE INTO events (id, created_at, body) VALUES (?, ?, ?)')
        ->execute([$event['id'], $event['created_at'], $body]);
}
