<?php

declare(strict_types=1);

// A project that began with the pasted snippet has the function already.
if (!function_exists('whiteboard_parse_webhook')) {
    require __DIR__ . '/../whiteboard.php';
}
