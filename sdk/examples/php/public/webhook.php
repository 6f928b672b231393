<?php

require __DIR__ . '/../../../php/whiteboard.php';
require __DIR__ . '/../inbox.php'; // not in the snippet

// PHP answers 200 after printing an error, which would count as a delivery. So fail until the event is safe.
http_response_code(500);

$body = file_get_contents('php://input');
$event = whiteboard_parse_webhook(getenv('WB_WEBHOOK_SECRET'), $_SERVER['HTTP_X_WHITEBOARD_SIGNATURE'] ?? null, $body);
if ($event === null) {
    http_response_code(400);
    exit('Bad signature');
}

store_event($event, $body); // not in the snippet
error_log("{$event['type']} {$event['id']}");
http_response_code(204);
