<?php

require __DIR__ . '/inbox.php';

/**
 * Your own work goes here. Write through $inbox, and it commits together with the mark that the event is handled.
 *
 * @param array{id: int, type: string, created_at: string, data: array<string, mixed>} $event
 */
function handle_event(array $event, PDO $inbox): void
{
    if ($event['type'] === 'lesson.ended') {
        echo "Lesson {$event['data']['lesson_id']} took {$event['data']['minutes']} minutes\n";
    }
}

$inbox = open_inbox();
while (true) {
    $waiting = $inbox->query('SELECT body FROM events WHERE handled = 0 ORDER BY created_at, id');
    foreach ($waiting->fetchAll(PDO::FETCH_COLUMN) as $body) {
        $event = json_decode($body, true);
        $inbox->beginTransaction();
        try {
            handle_event($event, $inbox);
            $inbox->prepare('UPDATE events SET handled = 1 WHERE id = ?')->execute([$event['id']]);
            $inbox->commit();
            echo "handled {$event['id']}\n";
        } catch (Throwable $error) {
            // The event waits for the next round, and holds up no other.
            $inbox->rollBack();
            error_log("Event {$event['id']} failed: $error");
        }
    }
    sleep(1);
}
