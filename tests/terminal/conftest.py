from tests.campaign.conftest import game  # noqa: F401
