"""/health/, for a monitor: 200 when all is well, else 503 and what is not."""

from datetime import timedelta

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ratings.base.mail import stuck_mail
from ratings.base.models import LastRun
from ratings.lists.holds.lateness import late_lists

BROKER_WAIT_SECONDS = 2
MISSED_RUNS = 2
TIME_TO_COMPUTE = timedelta(minutes=10)


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    try:
        last_run = LastRun.objects.first()
        parts = {
            "database": "ok",
            "job": _job_state(last_run),
            "lists": "late" if late_lists() else "ok",
            "mail": "stuck" if stuck_mail() else "ok",
        }
    except Error:
        last_run = None
        parts = {"database": "down", **dict.fromkeys(["job", "lists", "mail"], "unknown")}
    parts["broker"] = _broker_state()
    well = set(parts.values()) <= {"ok", "not used"}
    return JsonResponse(
        {"status": "ok" if well else "trouble", **parts, "last_run": last_run and last_run.at},
        status=200 if well else 503,
    )


def _job_state(last_run: LastRun | None) -> str:
    patience = MISSED_RUNS * timedelta(seconds=settings.RUN_DUE_SECONDS) + TIME_TO_COMPUTE
    # A run that is dated in the future says nothing about the present.
    if last_run is None or abs(timezone.now() - last_run.at) > patience:
        return "overdue"
    return "ok" if last_run.succeeded else "failed"


def _broker_state() -> str:
    if not settings.REDIS_URL:
        return "not used"
    import redis

    try:
        with redis.Redis.from_url(
            settings.REDIS_URL,
            socket_connect_timeout=BROKER_WAIT_SECONDS,
            socket_timeout=BROKER_WAIT_SECONDS,
        ) as broker:
            broker.ping()
    except redis.RedisError:
        return "down"
    return "ok"
