from tests.players.importing import run  # noqa: F401
