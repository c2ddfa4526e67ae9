"""How the site connects to SQLite or PostgreSQL."""

from pathlib import Path
from typing import Any

from django.db import connections

from federation.environment import Environment, checked, writable, wrong_setting

SQLITE = "django.db.backends.sqlite3"
EXAMPLE = "postgres://user:password@host/name"
PLANNER_SETTINGS = (
    # Compiling a query, or starting processes for it, takes longer than a page may.
    "SET jit = off",
    "SET max_parallel_workers_per_gather = 0",
    # The default is for spinning disks, and reads every player to join a few thousand.
    "SET random_page_cost = 1.1",
)


def database_settings(env: Environment, home: Path) -> dict[str, Any]:
    if url := env.address("DATABASE_URL", ["postgres", "postgresql", "sqlite"], EXAMPLE):
        database = checked("DATABASE_URL", url, env.db_url_config, f"Write it as {EXAMPLE}.")
    else:
        database = {"ENGINE": SQLITE, "NAME": str(writable(home) / "db.sqlite3")}
    if database["ENGINE"] == SQLITE:
        # Writers queue at BEGIN: a read lock that is upgraded later fails without waiting.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 300,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA cache_size=-262144; PRAGMA temp_store=MEMORY"
            ),
        }
    else:
        options = {"connect_timeout": 10}
    database["OPTIONS"] = options | database.get("OPTIONS", {})
    return {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True} | database


def plan_for_short_queries(connection: Any, **signal: Any) -> None:
    """Tune PostgreSQL's planner with SET, since a pooler would refuse connection options."""
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors:
            connection.connection.execute("; ".join(PLANNER_SETTINGS))


def require_utf8(using: str, **signal: Any) -> None:
    """Exit before migrating a PostgreSQL database that would fail at the first accent."""
    connection = connections[using]
    if connection.vendor != "postgresql":
        return
    connection.ensure_connection()
    if (encoding := connection.connection.info.parameter_status("server_encoding")) != "UTF8":
        wrong_setting(
            "DATABASE_URL",
            f"Its database has the encoding {encoding}, and names need UTF8. Make another with: "
            "createdb --encoding UTF8 --locale C.UTF-8 --template template0 NAME. "
            "If this one has records, move them with `backup` and `restore`.",
        )
