import os

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from whiteboard_partner import parse_webhook

from inbox.models import Event  # not in the snippet


# The signature does the job of a CSRF token, which a webhook does not have.
@csrf_exempt
def whiteboard_hook(request: HttpRequest) -> HttpResponse:
    secret = os.environ.get("WB_WEBHOOK_SECRET")
    event = parse_webhook(secret, request.headers.get("X-Whiteboard-Signature"), request.body)
    if event is None:
        return HttpResponse("Bad signature", status=400)

    Event.store(event)  # not in the snippet
    print(event["type"], event["id"])
    return HttpResponse(status=204)


urlpatterns = [path("hooks/whiteboard", whiteboard_hook)]
