import logging
import time

from django.core.management.base import BaseCommand
from django.db import transaction
from whiteboard_partner import WebhookEvent

from inbox.models import Event

logger = logging.getLogger(__name__)


def handle_event(event: WebhookEvent) -> None:
    """Your own work goes here. Its writes commit together with the mark that the event is handled."""
    if event["type"] == "lesson.ended":
        print(f"Lesson {event['data']['lesson_id']} took {event['data']['minutes']} minutes")


class Command(BaseCommand):
    help = "Handles stored webhook events, oldest first, until stopped."

    def handle(self, *args: object, **options: object) -> None:
        while True:
            for row in Event.objects.filter(handled=False).order_by("created_at", "id"):
                try:
                    with transaction.atomic():
                        handle_event(row.payload)
                        Event.objects.filter(id=row.id).update(handled=True)
                    print(f"handled {row.id}", flush=True)
                except Exception:
                    # The event waits for the next round, and holds up no other.
                    logger.exception("Event %s failed", row.id)
            time.sleep(1)
